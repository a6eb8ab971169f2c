"""Showing, arranging and printing the tree."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group
from wiki.markup.headings import take_apart
from wiki.pages import actions, arranging, links, tree
from wiki.pages.access import access_page, page_context, page_named_by
from wiki.pages.forms import PlaceForm
from wiki.pages.models import Page
from wiki.pages.navigation import Navigation, outline_under


def branch(request: HttpRequest, slug: str) -> HttpResponse:
    """Return the list of pages `under` one, or the tree folded `around` one, for the script that unfolds the tree."""
    group = access_group(request.user, slug)
    if page := page_named_by(request, "around", group):
        return JsonResponse({"html": Navigation(page).outline.html()})
    parent = page_named_by(request, "under", group)
    parent_id = parent.pk if parent else None
    return JsonResponse({"html": outline_under(group, parent_id).html(parent_id)})


@require_POST
@login_required
def arrange(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    """Do what `move` does, for the tree's script."""
    page = get_object_or_404(access_group(request.user, slug).pages.brief(), pk=pk)
    form = PlaceForm(request.POST, page=page)
    if _place(request, page, form):
        return JsonResponse({})
    return JsonResponse({"error": " ".join(str(text) for texts in form.errors.values() for text in texts)}, status=409)


@login_required
def move(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug, to_edit=True)
    form = form_for(request, PlaceForm, page=page)
    if _place(request, page, form):
        messages.success(request, _("The page has been moved."))
        return redirect(page)
    form.offer_places()
    return render(request, "wiki/pages/move.html", page_context(request, page) | {"form": form})


def _place(request: SignedInRequest, page: Page, form: PlaceForm) -> bool:
    if form.is_valid():
        step, side, other, shown = (form.cleaned_data[name] for name in ("step", "side", "other", "shown"))
        with errors_to(form):
            if step:
                arranging.step_page(request.user, page, step, shown=shown)
            elif side and other:
                arranging.place_beside(request.user, page, side, other, shown=shown)
            else:
                raise ValidationError({"other": _("Choose a page.")})
            return True
    return False


def print_branch(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    """A page and all under it, as one document."""
    page = access_page(request.user, slug, page_slug)
    below = tree.branch(page)
    pages = page.group.pages.defer("text").in_bulk([node.pk for _depth, node in below[: actions.MOST_AT_ONCE]])
    chapters = [_chapter(pages[node.pk], depth) for depth, node in below if node.pk in pages]
    context = {"page": page, "chapters": chapters, "left_out": len(below) - len(chapters)}
    return render(request, "wiki/pages/print.html", context)


def _chapter(page: Page, depth: int) -> dict[str, object]:
    return {"page": page, "depth": depth, "html": take_apart(links.current_html(page), page.title).body}
