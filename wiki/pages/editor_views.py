"""What the editor asks of the server. Each address says where the text belongs: on a `page`, or under a `parent`."""

import gzip
from functools import cache
from importlib.resources import files

from django.contrib.auth.decorators import login_required
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from wiki.core.decoding import Undecodable, in_child
from wiki.core.http import typed
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.markup import editing, pasted
from wiki.markup.names import key_of
from wiki.markup.references import link_to
from wiki.pages import actions, links, presence, staging, tree
from wiki.pages.access import access_page, page_named_by
from wiki.pages.models import LONGEST_PAGE, Format, Page
from wiki.pages.titles import path_of

SUGGESTIONS = 8
PASTE_SECONDS = 15
LIBRARY = files("django_prose_editor") / "static/django_prose_editor/editor.js"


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


@require_POST
@login_required
def document(request: SignedInRequest, slug: str) -> HttpResponse:
    """Read Markdown `text`, or pasted `html`, for the visual editor."""
    resolver = _resolver(request, _page(request, slug))
    text, html = request.POST.get("text", "").replace("\r\n", "\n"), request.POST.get("html")
    if html:
        try:
            text = in_child(pasted.to_markdown, html, seconds=PASTE_SECONDS)
        except Undecodable:
            return JsonResponse({}, status=400)
    if len(text) > LONGEST_PAGE:
        return JsonResponse({}, status=413)
    reading = editing.read(text, resolver)
    originals = [original._asdict() for original in reading.originals]
    return JsonResponse({"document": reading.document, "originals": originals, "tail": reading.tail})


@require_POST
@login_required
def attend(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    """Note that the user has the page open, or with `leaving` that they do not, and say who else has."""
    page = access_page(request.user, slug, page_slug, to_edit=True)
    if "leaving" in request.POST:
        presence.leave(request.user, page)
        return JsonResponse({})
    presence.arrive(request.user, page)
    names = [user.get_username() for user in presence.others(request.user, page)]
    notice = ngettext("%(names)s is also editing this page.", "%(names)s are also editing this page.", len(names))
    return JsonResponse({"notice": notice % {"names": ", ".join(names)} if names else ""})


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def library(request: HttpRequest, version: str) -> HttpResponse:
    """Serve Tiptap and ProseMirror from their package, so that a host project need not install that as an app."""
    response = HttpResponse(content_type="text/javascript", headers={"Vary": "Accept-Encoding"})
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response.content, response["Content-Encoding"] = _compressed_library(), "gzip"
    else:
        response.content = LIBRARY.read_bytes()
    return response


@cache
def _compressed_library() -> bytes:
    return gzip.compress(LIBRARY.read_bytes())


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
