from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from media_jobs.library.models import Work
from media_jobs.reader import books
from wiki.core.addresses import address
from wiki.core.decoding import Undecodable, in_child
from wiki.core.delivery import POLICY
from wiki.core.http import note_view, typed
from wiki.models import Resource
from wiki.resources import progress
from wiki.resources.access import access_resource
from wiki.resources.models import CBZ, EPUB

OPENING_SECONDS = 15


def _file_of(resource: Resource) -> Path:
    if resource.media_type not in (EPUB, CBZ) or not (file := resource.reachable_file()):
        raise Http404
    return file


@require_safe
def read(request: HttpRequest, pk: int) -> HttpResponse:
    """Template `media_jobs/reader.html`: the section that `at` counts from zero, or else the member's own place."""
    resource = access_resource(request.user, pk)
    file, picture_url = _file_of(resource), address("media_jobs:read_picture", pk)
    position = progress.position_in(request.user, resource)
    if (asked := typed(request, "at")[:9]).isdecimal():
        number = int(asked)
    else:
        number = int(position)
        note_view(request, resource)
    work = Work.objects.filter(parts=pk).only("title").first()
    context: dict[str, object] = {
        "resource": resource,
        "work": work or resource,
        "position": position,
        "picture_url": picture_url,
    }
    section: books.Section | None
    try:
        if resource.media_type == CBZ:
            section = in_child(books.page_of, file, number, seconds=OPENING_SECONDS)
        else:
            section = in_child(books.chapter_of, file, number, picture_url, seconds=OPENING_SECONDS)
    except Undecodable:
        context["fault"] = _("This file is damaged, or is not what its name says, so it cannot be opened here.")
    else:
        if section:
            context |= {"section": section, "html": mark_safe(section.html)}
        else:
            context["fault"] = _("This book is locked with DRM, so only its seller’s app can open it.")
    return render(request, "media_jobs/reader.html", context)


@require_safe
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    file = _file_of(access_resource(request.user, pk))
    try:
        content, media_type = in_child(books.picture_in, file, request.GET.get("name", ""), seconds=OPENING_SECONDS)
    except Undecodable:
        raise Http404 from None
    headers = {"Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff"}
    return HttpResponse(content, media_type, headers=headers | {"Cache-Control": "private, max-age=600"})
