"""One resource: its viewer, its bytes and its description."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from wiki.core.delivery import send_file
from wiki.core.http import errors_to, form_for, note_view
from wiki.core.types import SignedInRequest
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.markup import sheets
from wiki.markup.embeds import SHEETS
from wiki.pages import links
from wiki.pages.access import page_context
from wiki.pages.models import LONGEST_PAGE
from wiki.resources import actions, artwork, embedding, extensions, listing, progress, subtitles, texts
from wiki.resources.access import access_resource
from wiki.resources.forms import DescriptionForm, EditTextForm, ProgressForm
from wiki.resources.locations.sending import send_without_location, without_location
from wiki.resources.models import Resource
from wiki.resources.playback.views import player_context


def show(request: HttpRequest, pk: int) -> HttpResponse:
    """Template `wiki/resources/resource.html`, with `resource`, `page`, `group` and `standing`."""
    resource = access_resource(request.user, pk)
    note_view(request, resource)
    previous, following = listing.neighbours(resource)
    context = page_context(request, resource.page) | _viewer(resource)
    context |= {"resource": resource, "trail": listing.trail_of(resource.page, resource.folder)}
    context |= {"previous": previous, "following": following, "embed": embedding.markup_for(resource)}
    if "player" in context:
        context["position"] = progress.position_in(request.user, resource)
        context["plays_on"] = resource.medium == "audio"
    for surroundings in extensions.surroundings:
        context |= surroundings(request, resource)
    return render(request, "wiki/resources/resource.html", context)


def _viewer(resource: Resource) -> dict[str, Any]:
    if resource.has_file and not resource.reachable_file():
        return {"is_missing": True}
    if resource.medium in ("image", "video", "audio"):
        try:
            without_location(resource.file, artwork.folder_of(resource.pk))
        except PermissionDenied as reason:
            return {"withheld": reason}
    if resource.medium in ("video", "audio"):
        return player_context(resource)
    if (content := texts.content_of(resource)) is None:
        return {}
    viewer = {"is_text": True, "text": sheets.decode(content)}
    if resource.media_type in SHEETS:
        with suppress(sheets.SheetError):
            viewer["html"] = mark_safe(sheets.table(sheets.read(content), ""))
    elif resource.media_type == "text/markdown" and len(content) <= LONGEST_PAGE:
        resolver = links.GroupResolver(resource.page.group, resource.page, resource.folder)
        viewer["html"] = links.render_as(resource.page, sheets.decode(content), "markdown", resolver)
    return viewer


@require_safe
def content(request: HttpRequest, pk: int) -> HttpResponseBase:
    """The file itself. A viewer's own requests say `embedded`, as its page has already counted the view."""
    resource = access_resource(request.user, pk)
    if not (file := resource.reachable_file()):
        raise Http404
    if "download" in request.GET and request.user.is_authenticated and resource.author_id == request.user.pk:
        response = send_file(request, file, resource.name, resource.media_type)
    else:
        response = send_without_location(request, file, resource.name, artwork.folder_of(resource.pk))
    if "embedded" not in request.GET:
        note_view(request, resource)
    return response


@require_safe
def picture(request: HttpRequest, pk: int) -> HttpResponseBase:
    resource = access_resource(request.user, pk)
    if resource.medium == "image" and not resource.picture_url:
        return redirect(f"{resource.file_url}?embedded")
    response = send_file(request, artwork.picture_file(resource), "picture.webp", "image/webp")
    if "v" in request.GET:
        response["Cache-Control"] = "private, max-age=86400"
    return response


@require_safe
def track(request: HttpRequest, pk: int) -> HttpResponse:
    if (text := subtitles.as_webvtt(access_resource(request.user, pk))) is None:
        raise Http404
    return HttpResponse(text, content_type="text/vtt; charset=utf-8")


@require_POST
@login_required
def keep_place(request: SignedInRequest, pk: int) -> HttpResponse:
    resource = access_resource(request.user, pk)
    if not (form := ProgressForm(request.POST)).is_valid():
        return JsonResponse(form.errors, status=400)
    progress.record(request.user, resource, **form.cleaned_data)
    return HttpResponse(status=204)


@login_required
def describe(request: SignedInRequest, pk: int) -> HttpResponse:
    resource = access_resource(request.user, pk)
    require(request.user, resource.page.group, Level.EDIT)
    form = form_for(request, DescriptionForm, initial={"description": resource.description})
    if not url_has_allowed_host_and_scheme(back := request.GET.get("next", ""), None) or not back.startswith("/"):
        back = resource.get_absolute_url()
    shown, theirs = request.POST.get("initial-description", resource.description).split(), None
    if form.is_valid() and resource.described_by_person and shown != resource.description.split():
        theirs = {"text": resource.description}
        form = DescriptionForm(request.POST.dict() | {"initial-description": resource.description})
    elif form.is_valid():
        with errors_to(form):
            actions.describe(request.user, resource, form.cleaned_data["description"])
            return redirect(back)
    context = {"title": resource, "form": form, "label": _("Save"), "back": back, "theirs": theirs}
    context |= page_context(request, resource.page)
    return render(request, "wiki/resources/form.html", context, status=409 if theirs else 200)


@login_required
def edit_text(request: SignedInRequest, pk: int) -> HttpResponse:
    resource, theirs = access_resource(request.user, pk), None
    require(request.user, resource.page.group, Level.EDIT)
    if (content := texts.content_of(resource)) is None:
        raise Http404
    form = form_for(
        request, EditTextForm, initial={"text": sheets.decode(content), "version": texts.version_of(content)}
    )
    if form.is_valid():
        try:
            with errors_to(form):
                texts.rewrite(request.user, resource, **form.cleaned_data)
                return redirect(resource)
        except texts.ChangedMeanwhile:
            theirs, form = form.initial, EditTextForm(initial={**form.initial, "text": form.cleaned_data["text"]})
    context = {"title": resource.name, "form": form, "label": _("Save"), "back": resource.get_absolute_url()}
    context |= page_context(request, resource.page) | {"theirs": theirs}
    return render(request, "wiki/resources/form.html", context, status=409 if theirs else 200)
