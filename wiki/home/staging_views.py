"""The editor's uploads for a page or post that is not saved yet."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from wiki.core.delivery import send_file
from wiki.core.http import sole
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.markup.references import embed_for
from wiki.pages import staging
from wiki.resources.models import media_type_of


@require_POST
@login_required
def stage(request: SignedInRequest, slug: str) -> HttpResponse:
    """The request's body is the file named `path`. With `check=SIZE` it only says whether there is room."""
    require(request.user, access_group(request.user, slug), Level.COMMENT)
    content = File(request, request.GET.get("path", ""))  # type: ignore[arg-type]
    content.size = int(request.headers.get("Content-Length") or 0)
    try:
        if (size := request.GET.get("check", "")[:18]).isdecimal():
            staging.require_room(request.user, int(size))
            return JsonResponse({})
        file = staging.stage(request.user, content)
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0]}, status=400)
    markup = embed_for(file.path.name, file.path.stem)
    return JsonResponse({"token": file.token, "name": file.name, "markup": markup}, status=201)


@require_safe
@login_required
def show(request: SignedInRequest, token: str) -> HttpResponseBase:
    path = sole(staging.find(request.user, [token])).path
    return send_file(request, path, path.name, media_type_of(path.name))
