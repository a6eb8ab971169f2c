from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.http import errors_to, form_for, note_view
from wiki.pages.access import access_page
from wiki.pages.views import page_context
from wiki.resources import actions, artwork
from wiki.resources.access import access_resource
from wiki.resources.delivery import send_file
from wiki.resources.forms import DescriptionForm
from wiki.resources.listing import folder_context
from wiki.resources.models import folder_url
from wiki.types import SignedInRequest


def files(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    return render(request, "wiki/resources/folder.html", page_context(request, page) | folder_context(request, page))


@require_POST
@login_required
def upload(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page, folder = access_page(request.user, slug, page_slug), request.POST.get("folder", "")
    require(request.user, page.group, Level.EDIT)
    for content in request.FILES.getlist("files"):
        try:
            actions.upload(request.user, page, folder, content)
        except ValidationError as error:
            messages.error(request, error.message)
    if not request.FILES:
        messages.error(request, _("Choose a file to upload."))
    return redirect(folder_url(page, folder))


@require_POST
@login_required
def create_folder(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page, folder = access_page(request.user, slug, page_slug), request.POST.get("folder", "")
    try:
        return redirect(actions.create_folder(request.user, page, folder, request.POST.get("name", "")))
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect(folder_url(page, folder))


def show(request: HttpRequest, pk: int) -> HttpResponse:
    """Template `wiki/resources/resource.html`, with `resource`, `page`, `group` and `standing`."""
    resource = access_resource(request.user, pk)
    note_view(request, resource)
    context = {"resource": resource, "folder_url": folder_url(resource.page, resource.folder)}
    return render(request, "wiki/resources/resource.html", page_context(request, resource.page) | context)


@require_safe
def content(request: HttpRequest, pk: int) -> HttpResponseBase:
    """The file itself. A viewer's own requests say `embedded`, as its page has already counted the view."""
    resource = access_resource(request.user, pk)
    if not resource.has_file:
        raise Http404
    response = send_file(request, resource.file, resource.name, resource.media_type)
    if "embedded" not in request.GET:
        note_view(request, resource)
    return response


@login_required
def describe(request: SignedInRequest, pk: int) -> HttpResponse:
    resource = access_resource(request.user, pk)
    require(request.user, resource.page.group, Level.EDIT)
    form = form_for(request, DescriptionForm, initial={"description": resource.description})
    if form.is_valid():
        with errors_to(form):
            actions.describe(request.user, resource, form.cleaned_data["description"])
            return redirect(resource)
    context = page_context(request, resource.page) | {"resource": resource, "form": form}
    return render(request, "wiki/resources/describe.html", context)


@require_safe
def picture(request: HttpRequest, pk: int) -> HttpResponseBase:
    return send_file(request, artwork.picture_file(access_resource(request.user, pk)), "picture.webp", "image/webp")
