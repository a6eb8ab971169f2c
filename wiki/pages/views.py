"""Reading pages, and finding one's way among them."""

from collections import Counter
from urllib.parse import urlencode

from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from wiki.core.http import note_view, paged
from wiki.groups.access import access_group, access_linked_group, standing_in
from wiki.groups.models import Group
from wiki.markup import references
from wiki.markup.headings import take_apart
from wiki.markup.names import anchor_of, key_of
from wiki.markup.wikitext import REFERENCE
from wiki.pages import attached, links, tree
from wiki.pages.access import access_page, page_context, page_named_by
from wiki.pages.models import FormerName, Page, PageLink, Revision
from wiki.pages.navigation import Navigation, Outline
from wiki.pages.titles import pages_named

MOST_TAGS_SHOWN = 40
LONGEST_LEVEL = 200


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List the tree, from its top or from `under` a page; or else the pages with a `tag`."""
    group, tag = access_group(request.user, slug), request.GET.get("tag")
    tagged = dict(group.pages.exclude(tags=[]).values_list("pk", "tags"))
    context: dict[str, object] = {
        "group": group,
        "standing": standing_in(request.user, group),
        "tag": tag,
        "tags": sorted(Counter(name for tags in tagged.values() for name in tags).most_common(MOST_TAGS_SHOWN)),
    }
    if tag:
        pages = group.pages.filter(pk__in=[pk for pk, tags in tagged.items() if tag in tags])
        context["pages"] = paged(request, pages.brief().order_by("key"), 50)
    else:
        context |= _level_context(request, group, page_named_by(request, "under", group))
    return render(request, "wiki/pages/index.html", context)


def _level_context(request: HttpRequest, group: Group, parent: Page | None) -> dict[str, object]:
    parent_id = parent.pk if parent else None
    ranks = paged(request, tree.children_of(group.pk, parent_id).values_list(*tree.ORDER), LONGEST_LEVEL)
    if not ranks:
        return {"parent": parent}
    outline = Outline(group)
    outline.children = tree.read_runs(group.pk, [tree.Run(parent_id, len(ranks), ranks[0])])
    outline.children.setdefault(parent_id, [])
    return {"parent": parent, "rows": ranks, "outline": outline.html(parent_id)}


def by_id(request: HttpRequest, pk: int) -> HttpResponse:
    """An address that outlasts any renaming or move, and says nothing to those who may not read the page."""
    return redirect(get_object_or_404(Page.objects.visible_to(request.user).brief(), pk=pk))


def show(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    """Template `wiki/pages/page.html`, with `page`, `group` and `standing`; for a media list, its folder too."""
    page = access_page(request.user, slug, page_slug)
    if (page.group.slug, page.slug) != (slug, page_slug):
        return redirect(f"{page.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
    if page.kind == Page.Kind.ALIAS and "alias" not in request.GET and (target := _alias_target(page)):
        return redirect(target)
    context = reading_context(request, page)
    if alias := request.GET.get("alias", "").replace("\0", ""):
        context["alias"] = page.group.pages.filter(slug=alias, kind=Page.Kind.ALIAS).brief().first()
    note_view(request, page)
    return render(request, template_for(page), context)


def template_for(page: Page) -> str:
    return "wiki/resources/folder.html" if page.is_media_list else "wiki/pages/page.html"


def reading_context(request: HttpRequest, page: Page) -> dict[str, object]:
    html = links.current_html(page)
    body, contents = (html, "") if page.kind == Page.Kind.PRESENTATION else take_apart(html, page.title)
    context = page_context(request, page) | {"html": body, "contents": contents, "navigation": Navigation(page)}
    if page.is_media_list:
        context |= attached.keeper.folder_context(request, page)
    return context


def _alias_target(page: Page) -> str | None:
    """The address of the first page that its text links to; or its text is a bare title."""
    found = REFERENCE.search(page.text)
    link = references.parse(found[0]) if found else references.Link("", page.text)
    if not isinstance(link, references.Link):
        return None
    heading = f"#{anchor_of(link.heading)}" if link.heading else ""
    if link.group:
        return f"{links.GroupResolver(page.group).address(link.title, link.group)}&alias={heading}"
    resolver = links.resolver_for(page)
    target = resolver.pages_meant([key_of(link.title)]).get(key_of(link.title))
    if target and target.group_id != page.group_id and target.kind == Page.Kind.ALIAS:
        return None  # Two of them could lead to each other.
    return f"{resolver.url_of(target)}?{urlencode({'alias': page.slug})}{heading}" if target else None


def find(request: HttpRequest, slug: str) -> HttpResponse:
    """Where red links and links to other groups lead: to the page if there is one, or else to an offer to write it."""
    if "\0" in "".join(request.GET.dict().values()):
        raise Http404
    other, title = request.GET.get("group"), request.GET.get("title", "")
    group = access_linked_group(request.user, other, slug) if other else access_group(request.user, slug)
    if page := pages_named(group, [key_of(title)]).get(key_of(title)) or _moved_away(request, group, title):
        if "alias" in request.GET:  # It is passed on, so that aliases cannot loop.
            return redirect(f"{page.get_absolute_url()}?alias=")
        return redirect(page)
    context = {"group": group, "standing": standing_in(request.user, group), "title": title.replace("_", " ")}
    return render(request, "wiki/pages/missing.html", context, status=404 if title else 200)


def _moved_away(request: HttpRequest, group: Group, title: str) -> Page | None:
    names = FormerName.objects.filter(left_group=group, key=key_of(title))
    return Page.objects.visible_to(request.user).filter(pk__in=names.values("page")).brief().first()


def backlinks(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    taken = page.group.pages.exclude(pk=page.pk).values("key")  # A former title may be another page's now.
    naming = PageLink.objects.filter(links.links_to(page), Q(target=page) | Q(target=None) & ~Q(key__in=taken))
    pages = page.group.pages.filter(pk__in=naming.values("source")).exclude(pk=page.pk).brief()
    context = page_context(request, page) | {"pages": paged(request, pages.order_by("key"), 50)}
    return render(request, "wiki/pages/backlinks.html", context)


def recent_changes(request: HttpRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    revisions = Revision.objects.filter(page__group=group, page__trashed=None).order_by(
        F("created").desc(nulls_last=True), "-pk"
    )
    rows = revisions.select_related("author__wiki_profile", "page__group").defer("text", "page__text", "page__html")
    context = {"group": group, "standing": standing_in(request.user, group), "revisions": paged(request, rows)}
    return render(request, "wiki/pages/changes.html", context)
