"""Reading pages, and finding one's way among them."""

from collections import Counter
from urllib.parse import urlencode

from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from wiki.core.http import note_view, paged
from wiki.groups.access import access_group, access_linked_group, standing_in
from wiki.markup import references
from wiki.markup.names import anchor_of, key_of
from wiki.markup.wikitext import REFERENCE
from wiki.pages import attached, links
from wiki.pages.access import access_page, page_context
from wiki.pages.models import Page, PageLink, Revision

MOST_TAGS_SHOWN = 40


def index(request: HttpRequest, slug: str) -> HttpResponse:
    group, tag = access_group(request.user, slug), request.GET.get("tag")
    tagged = dict(group.pages.exclude(tags=[]).values_list("pk", "tags"))
    pages = group.pages.brief().order_by("key")
    if tag:
        pages = pages.filter(pk__in=[pk for pk, tags in tagged.items() if tag in tags])
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "pages": paged(request, pages, 50),
        "tag": tag,
        "tags": sorted(Counter(name for tags in tagged.values() for name in tags).most_common(MOST_TAGS_SHOWN)),
    }
    return render(request, "wiki/pages/index.html", context)


def show(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    """Template `wiki/pages/page.html`, with `page`, `group` and `standing`; for a media list, its folder too."""
    page = access_page(request.user, slug, page_slug)
    if page.slug != page_slug:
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
    context = page_context(request, page) | {"html": links.current_html(page)}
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
    target = links.resolver_for(page).pages_meant([key_of(link.title)]).get(key_of(link.title))
    return f"{target.get_absolute_url()}?{urlencode({'alias': page.slug})}{heading}" if target else None


def find(request: HttpRequest, slug: str) -> HttpResponse:
    """Where red links and links to other groups lead: to the page if there is one, or else to an offer to write it."""
    if "\0" in "".join(request.GET.dict().values()):
        raise Http404
    other, title = request.GET.get("group"), request.GET.get("title", "")
    group = access_linked_group(request.user, other, slug) if other else access_group(request.user, slug)
    if page := links.pages_named(group, [key_of(title)]).get(key_of(title)):
        if "alias" in request.GET:  # It is passed on, so that aliases cannot loop.
            return redirect(f"{page.get_absolute_url()}?alias=")
        return redirect(page)
    context = {"group": group, "standing": standing_in(request.user, group), "title": title.replace("_", " ")}
    return render(request, "wiki/pages/missing.html", context, status=404 if title else 200)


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
