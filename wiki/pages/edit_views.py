"""Writing pages."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.core.http import errors_as_messages, errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Group, Level
from wiki.pages import actions, attached
from wiki.pages.access import access_page, page_context, page_named_by
from wiki.pages.forms import SETTINGS, EditPageForm, NewPageForm, RenameForm
from wiki.pages.models import Page


@login_required
def create(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    parent, template = (_if_still_there(request, name, group) for name in ("parent", "template"))
    initial = {"title": request.GET.get("title")}
    if template and request.method == "GET":
        initial |= _starting_values(template)
    form = form_for(request, NewPageForm, user=request.user, initial=initial)
    form.editor.place(request.user, group, parent=parent)
    if form.is_valid():
        with errors_to(form):
            title, text = form.cleaned_data["title"], form.cleaned_data["text"]
            page = actions.create_page(
                request.user, group, title=title, text=text, parent=parent, template=template, **form.given_settings()
            )
            for content in form.cleaned_data["files"]:
                try:
                    attached.keeper.attach(request.user, page, content)
                except ValidationError as error:
                    messages.error(request, error.message)
            form.discard_files()
            return redirect(page)
    context = {
        "group": group,
        "form": form,
        "parent": parent,
        "template": template,
        "templates": group.pages.filter(is_template=True).brief().order_by("key"),
    }
    return render(request, "wiki/pages/create.html", context)


def _if_still_there(request: SignedInRequest, parameter: str, group: Group) -> Page | None:
    """A parent or template that has gone meanwhile must not cost the writer their text."""
    try:
        return page_named_by(request, parameter, group)
    except Http404:
        messages.warning(request, _("The page that this one was to go under, or start from, is no longer here."))
        return None


def _starting_values(page: Page) -> dict[str, Any]:
    return {name: getattr(page, name) for name in ("text", *SETTINGS)} | {"tags": ", ".join(page.tags)}


@require_POST
@login_required
def offer_as_template(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page, offered = access_page(request.user, slug, page_slug), "on" in request.POST
    with errors_as_messages(request):
        actions.offer_as_template(request.user, page, offered)
        done = _("New pages can now start from this one.") if offered else _("This page is no longer a template.")
        messages.success(request, done)
    return redirect(page)


@login_required
def edit(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page, conflicts = access_page(request.user, slug, page_slug, to_edit=True), []
    form = form_for(request, EditPageForm, initial=_starting_values(page) | {"base": page.revision})
    if form.is_valid():
        change = {name: form.cleaned_data[name] for name in ("text", "base", "reason")} | form.changed_settings()
        try:
            with errors_to(form):
                saved = actions.edit_page(request.user, page, **change)
                if saved.revision > change["base"] + 1:
                    messages.info(request, _("Someone else also edited this page. Your changes were merged."))
                return redirect(saved)
        except actions.EditConflict as error:
            conflicts = error.merge.conflicts
            form = EditPageForm(request.POST.dict() | {"text": error.merge.text, "base": error.page.revision})
            form.fields["base"].widget.attrs["data-draft"] = change["base"]
    form.editor.place(request.user, page.group, page)
    context = page_context(request, page) | {"form": form, "conflicts": conflicts}
    return render(request, "wiki/pages/edit.html", context, status=409 if conflicts else 200)


@login_required
def rename(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug, to_edit=True)
    form = form_for(request, RenameForm, initial={"title": page.title, "shown": page.title})
    if form.is_valid():
        with errors_to(form):
            return redirect(actions.rename_page(request.user, page, **form.cleaned_data))
    return render(request, "wiki/pages/rename.html", page_context(request, page) | {"form": form})
