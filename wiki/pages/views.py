from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from wiki import markup
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.http import errors_to, form_for, note_view, paged
from wiki.pages import actions
from wiki.pages.access import access_page
from wiki.pages.forms import EditPageForm, NewPageForm
from wiki.pages.models import Page
from wiki.resources.listing import folder_context
from wiki.types import SignedInRequest


def page_context(request: HttpRequest, page: Page) -> dict[str, object]:
    return {"page": page, "group": page.group, "standing": standing_in(request.user, page.group)}


def index(request: HttpRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    pages = paged(request, group.pages.defer("text", "html").order_by("title"), 100)
    context = {"group": group, "standing": standing_in(request.user, group), "pages": pages}
    return render(request, "wiki/pages/index.html", context)


def show(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    """Template `wiki/pages/page.html`, with `page`, `group` and `standing`; for a media list, its folder too."""
    page = access_page(request.user, slug, page_slug)
    context = page_context(request, page)
    if page.is_media_list:
        context |= folder_context(request, page)
    note_view(request, page)
    return render(request, "wiki/resources/folder.html" if page.is_media_list else "wiki/pages/page.html", context)


@login_required
def create(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    form = form_for(request, NewPageForm, initial=request.GET.dict())
    if form.is_valid():
        with errors_to(form):
            return redirect(actions.create_page(request.user, group, **form.cleaned_data))
    return render(request, "wiki/pages/create.html", {"group": group, "form": form})


@login_required
def edit(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    require(request.user, page.group, Level.EDIT)
    form = form_for(request, EditPageForm, initial={"text": page.text, "kind": page.kind, "base": page.revision})
    conflict = False
    if form.is_valid():
        try:
            with errors_to(form):
                return redirect(actions.edit_page(request.user, page, **form.cleaned_data))
        except actions.EditConflict:
            page.refresh_from_db()
            conflict, form = True, EditPageForm(initial=form.cleaned_data | {"base": page.revision})
    context = page_context(request, page) | {"form": form, "conflict": conflict}
    return render(request, "wiki/pages/edit.html", context, status=409 if conflict else 200)


def history(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    revisions = paged(request, page.revisions.defer("text").select_related("author").order_by("-number"))
    return render(request, "wiki/pages/history.html", page_context(request, page) | {"revisions": revisions})


def revision(request: HttpRequest, slug: str, page_slug: str, number: int) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    old = get_object_or_404(page.revisions, number=number)
    context = page_context(request, page) | {"revision": old, "html": markup.render(old.text)}
    return render(request, "wiki/pages/revision.html", context)


@require_POST
@login_required
def revert(request: SignedInRequest, slug: str, page_slug: str, number: int) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    return redirect(actions.revert_page(request.user, get_object_or_404(page.revisions, number=number)))
