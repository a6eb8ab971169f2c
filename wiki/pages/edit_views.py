"""Writing pages, and what the editor asks of the server."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Case, When
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.markup.names import key_of
from wiki.pages import actions, attached, links, staging
from wiki.pages.access import access_page, page_context
from wiki.pages.forms import SETTINGS, EditPageForm, NewPageForm, RenameForm
from wiki.pages.models import LONGEST_PAGE, Format, Page

SUGGESTIONS = 8


@login_required
def create(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    form = form_for(request, NewPageForm, user=request.user, initial={"title": request.GET.get("title")})
    form.editor.place(request.user, group)
    if form.is_valid():
        with errors_to(form):
            title, text = form.cleaned_data["title"], form.cleaned_data["text"]
            page = actions.create_page(request.user, group, title=title, text=text, **form.changed_settings())
            for content in form.cleaned_data["files"]:
                try:
                    attached.keeper.attach(request.user, page, content)
                except ValidationError as error:
                    messages.error(request, error.message)
            form.discard_files()
            return redirect(page)
    return render(request, "wiki/pages/create.html", {"group": group, "form": form})


@login_required
def edit(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page, conflicts = access_page(request.user, slug, page_slug, to_edit=True), []
    initial = {name: getattr(page, name) for name in ("text", *SETTINGS)}
    form = form_for(request, EditPageForm, initial=initial | {"base": page.revision, "tags": ", ".join(page.tags)})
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


@require_POST
@login_required
def preview(request: SignedInRequest, slug: str) -> HttpResponse:
    group, text = access_group(request.user, slug), request.POST.get("text", "")
    require(request.user, group, Level.COMMENT)
    page_slug = request.GET.get("page")
    page = access_page(request.user, slug, page_slug) if page_slug else Page(group=group)
    format = Format.WIKITEXT if request.POST.get("format") == Format.WIKITEXT else Format.MARKDOWN
    waiting = staging.for_embedding(staging.find(request.user, request.POST.getlist("staged")))
    resolver = links.resolver_for(page, waiting)
    return JsonResponse({"html": links.render_as(page, text[:LONGEST_PAGE], format, resolver)})


@login_required
def titles(request: SignedInRequest, slug: str) -> HttpResponse:
    """Completes `[[`."""
    typed = key_of(request.GET.get("q", "").replace("\0", ""))
    pages = access_group(request.user, slug).pages.filter(key__contains=typed)
    best = pages.order_by(Case(When(key__startswith=typed, then=0), default=1), "key")
    found = list(best.values_list("title", flat=True)[:SUGGESTIONS])
    return JsonResponse({"titles": found} | ({"taken": actions.TITLE_TAKEN} if typed in map(key_of, found) else {}))
