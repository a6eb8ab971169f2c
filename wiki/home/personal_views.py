"""The page from which a member downloads their data."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import render

from wiki.accounts import rates
from wiki.core import conf
from wiki.core.types import SignedInRequest
from wiki.home import personal


@login_required
def your_data(request: SignedInRequest) -> HttpResponseBase:
    if request.method == "POST":
        try:
            rates.spend(request.user, "download")
        except ValidationError as error:
            messages.error(request, error.message)
        else:
            conf.data_folder().mkdir(parents=True, exist_ok=True)
            archive = tempfile.TemporaryFile(dir=conf.data_folder())  # noqa: SIM115  The response closes it.
            personal.write_archive(request.user, archive)
            archive.seek(0)
            return FileResponse(archive, as_attachment=True, filename="my-data.zip")
    return render(request, "wiki/accounts/your_data.html")
