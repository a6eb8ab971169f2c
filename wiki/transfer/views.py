from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from wiki.accounts import rates
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.transfer.exporting import Export
from wiki.transfer.packing import zipped
from wiki.transfer.report import Report


@login_required
@require_POST
def export(request: SignedInRequest, slug: str) -> HttpResponseBase:
    group = access_group(request.user, slug)
    require(request.user, group, Level.OWN)
    try:
        rates.spend(request.user, "download")
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("wiki:group_edit", slug)
    files = Export(group, Report(), reader=request.user)
    headers = {"Content-Disposition": content_disposition_header(True, f"{group.slug}.zip")}
    return StreamingHttpResponse(zipped(files), content_type="application/zip", headers=headers)
