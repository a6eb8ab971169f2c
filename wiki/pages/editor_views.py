"""What the editor asks of the server. Each address says where the text belongs: on a `page`, or under a `parent`."""

from django.contrib.auth.decorators import login_required
from django.db.models import Case, When
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from wiki.core.http import typed
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.markup.names import key_of
from wiki.markup.references import link_to
from wiki.pages import actions, links, staging, tree
from wiki.pages.access import access_page, page_named_by
from wiki.pages.models import LONGEST_PAGE, Format, Page
from wiki.pages.titles import path_of

SUGGESTIONS = 8


def _page(request: SignedInRequest, slug: str) -> Page:
    """The page that is being written, which may not be saved yet."""
    if page_slug := request.GET.get("page"):
        return access_page(request.user, slug, page_slug)
    group = access_group(request.user, slug)
    return Page(group=group, parent=page_named_by(request, "parent", group))


def _resolver(request: SignedInRequest, page: Page) -> links.GroupResolver:
    require(request.user, page.group, Level.COMMENT)
    waiting = staging.for_embedding(staging.find(request.user, request.POST.getlist("staged")))
    return links.resolver_for(page, waiting)


@require_POST
@login_required
def preview(request: SignedInRequest, slug: str) -> HttpResponse:
    page, text = _page(request, slug), request.POST.get("text", "")
    format = Format.WIKITEXT if request.POST.get("format") == Format.WIKITEXT else Format.MARKDOWN
    return JsonResponse({"html": links.render_as(page, text[:LONGEST_PAGE], format, _resolver(request, page))})


@login_required
def titles(request: SignedInRequest, slug: str) -> HttpResponse:
    """Complete `[[`, and say whether a new page may have this title."""
    page, wanted = _page(request, slug), key_of(typed(request, "q"))
    pages = page.group.pages.filter(key__contains=wanted).only("group", "title", "key")
    found = list(pages.order_by(Case(When(key__startswith=wanted, then=0), default=1), "key", "pk")[:SUGGESTIONS])
    meant = links.resolver_for(page).pages_meant({match.key for match in found})
    lines = tree.lineages([match.pk for match in found])
    answer: dict[str, object] = {
        "titles": [match.title for match in found],
        "links": [_suggestion(lines[match.pk], is_meant=meant.get(match.key) == match) for match in found],
    }
    if actions.is_taken(page, wanted):
        answer["taken"] = actions.TITLE_TAKEN
    return JsonResponse(answer)


def _suggestion(line: list[tree.Node], is_meant: bool) -> dict[str, str]:
    """A page whose bare title would lead to a namesake is named by its path from the top."""
    title = line[-1].title
    markup = link_to(title) if is_meant else link_to(f"/{path_of(line)}", title)
    return {"title": title, "place": " / ".join(node.title for node in line[:-1]), "markup": markup}
