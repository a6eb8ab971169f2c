"""A page's folders: looking into them, adding to them and tidying them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.accounts.access import is_admin
from wiki.core.http import errors_as_messages, errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.pages.access import access_page, page_context
from wiki.pages.links import current_html
from wiki.pages.models import Page
from wiki.resources import actions, embedding, mounts, organising, storage, texts, trash
from wiki.resources.forms import DestinationForm, MountForm, NameForm, NamesForm, NewTextForm
from wiki.resources.listing import folder_context
from wiki.resources.models import folder_url


def files(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    context = page_context(request, page) | folder_context(request, page) | {"html": partial(current_html, page)}
    return render(request, "wiki/resources/files.html", context)


@require_POST
@login_required
def upload(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    """The plain form, for browsers without scripts."""
    page = access_page(request.user, slug, page_slug, to_edit=True)
    for content in request.FILES.getlist("files"):
        if storage.is_litter(content.name or ""):
            continue
        with errors_as_messages(request):
            actions.upload(request.user, page, _folder(request), content)
    if not request.FILES:
        messages.error(request, _("Choose a file to upload."))
    return redirect(folder_url(page, _folder(request)))


@require_POST
@login_required
def upload_one(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    """The request's body is the file, which streams to disk. `path` may name folders that are yet to be made.

    With `check=SIZE` it only says whether such a file would be taken.
    """
    page = access_page(request.user, slug, page_slug, to_edit=True)
    if storage.is_litter(request.GET.get("path", "")):
        return JsonResponse({"left_out": True})
    folder, _slash, name = request.GET.get("path", "").rpartition("/")
    keep_both, size = "keep_both" in request.GET, request.GET.get("check", "")[:18]
    content = File(request, name)  # type: ignore[arg-type]
    content.size = int(request.headers.get("Content-Length") or 0)
    try:
        actions.require_space(page, name, int(size) if size.isdecimal() else content.size)  # Before folders are made.
        folder = actions.ensure_folders(request.user, page, folder)
        if size.isdecimal():
            return JsonResponse(
                {"name": actions.check_upload(request.user, page, folder, name, int(size), keep_both=keep_both)}
            )
        resource = actions.upload(request.user, page, folder, content, keep_both=keep_both)
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0]}, status=400)
    return JsonResponse({"url": resource.get_absolute_url(), "markup": embedding.markup_for(resource)}, status=201)


@login_required
def create_folder(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug, to_edit=True)
    create = partial(actions.create_folder, request.user, page, _folder(request))
    return _ask(request, page, form_for(request, NameForm), create, title=_("New folder"), label=_("Create"))


@login_required
def create_text(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug, to_edit=True)
    create = partial(texts.create, request.user, page, _folder(request))
    return _ask(request, page, form_for(request, NewTextForm), create, title=_("New text file"), label=_("Create"))


@login_required
def mount(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug, to_edit=True)
    if not is_admin(request.user):
        raise PermissionDenied
    form = form_for(request, MountForm, initial={"path": "" if page.mount == storage.DETACHING else page.mount})
    attach = partial(mounts.attach, request.user, page)
    return _ask(request, page, form, attach, title=_("Server folder"), label=_("Save"))


@require_POST
@login_required
def organise(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    """Acts on the ticked rows. All but deleting first ask a question, whose form comes back here as `answered`."""
    user, task = request.user, request.POST.get("task")
    page = access_page(user, slug, page_slug, to_edit=True)
    ids = [pk for pk in request.POST.getlist("chosen") if pk.isdecimal() and len(pk) < 19]
    rows = list(page.resources.filter(pk__in=ids).order_by("kind", "sort_name"))
    chosen = [row for row in rows if not any(row.path.startswith(f"{other.path}/") for other in rows)]
    answer = request.POST if "answered" in request.POST else None
    ask = partial(_ask, request, page, chosen=chosen, task=task)
    if not chosen:
        messages.error(request, _("Tick some files first."))
    elif task == "rename":
        names = NamesForm(answer, chosen=chosen)
        return ask(names, lambda **_: organising.rename(user, names.names()), title=_("Rename"), label=_("Rename"))
    elif task in ("move", "copy"):
        act, label = (organising.move, _("Move")) if task == "move" else (organising.copy, _("Copy"))
        form = DestinationForm(answer, page=page, initial={"to": f"{page.pk}/{_folder(request)}"})
        return ask(form, lambda to: act(user, chosen, *form.place()), title=label, label=label)
    elif task == "delete":
        with errors_as_messages(request):
            trash.delete(user, chosen)
            messages.success(request, _("Moved to the trash."))
    return redirect(folder_url(page, _folder(request)))


def _folder(request: HttpRequest) -> str:
    return request.POST.get("folder") or request.GET.get("folder", "")


def _ask(request: HttpRequest, page: Page, form: BaseForm, act: Callable[..., Any], **context: Any) -> HttpResponse:
    """Show the form until `act` accepts its values, and then what `act` made, or else the folder."""
    back = folder_url(page, _folder(request))
    if form.is_valid():
        with errors_to(form):
            return redirect(act(**form.cleaned_data) or back)
    context |= page_context(request, page) | {"form": form, "back": back, "folder": _folder(request)}
    return render(request, "wiki/resources/form.html", context)
