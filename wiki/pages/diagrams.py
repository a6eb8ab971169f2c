"""Serving diagrams. An address holds its diagram's whole source, so it gives nobody more than they already had.

Drawn diagrams are kept for a while in `cache/diagrams/`, which backups leave out.
"""

import hashlib
import time
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from pathlib import Path

from django.core.signing import Signer
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wiki.core import conf
from wiki.core.decoding import Undecodable, in_child
from wiki.core.delivery import POLICY, send_file
from wiki.core.files import SERVED, write_atomically
from wiki.markup.diagrams import draw

LONGEST_SOURCE = 50_000  # Bytes.
LONGEST_PACKED = 3800  # Web servers refuse a request line of 4 KB.
MOST_SECONDS = 20
KEPT_FOR = timedelta(days=14)
SVG = "image/svg+xml"


def _folder() -> Path:
    return conf.data_folder() / "cache" / "diagrams"


def _signature(packed: str) -> str:
    return Signer(salt="wiki.diagram").signature(packed)


def address_of(source: str) -> str:
    """Return the address of the diagram's picture, or "" if its source is too long for one."""
    packed = urlsafe_b64encode(zlib.compress(source.encode())).decode()
    if len(source.encode()) > LONGEST_SOURCE or len(packed) > LONGEST_PACKED:
        return ""
    return reverse("wiki:diagram", args=[_signature(packed), packed])


@require_safe
def show(request: HttpRequest, signature: str, packed: str) -> HttpResponseBase:
    """Visitors get only the diagrams that this site has signed. Members could have it sign any."""
    if not request.user.is_authenticated and not constant_time_compare(signature, _signature(packed)):
        raise Http404
    try:
        source = zlib.decompressobj().decompress(urlsafe_b64decode(packed), LONGEST_SOURCE).decode()
    except (ValueError, zlib.error):
        raise Http404 from None
    file = _folder() / f"{hashlib.sha256(source.encode()).hexdigest()}.svg"
    if not file.is_file():
        try:
            is_drawn, result = in_child(draw, source, seconds=MOST_SECONDS)
        except Undecodable:
            is_drawn, result = False, _("It is too large or too tangled.")
        if not is_drawn:
            return _complaint(request, result)
        write_atomically(file, [result.encode()], mode=SERVED)
    response = send_file(request, file, "diagram.svg", SVG)
    response["Cache-Control"] = f"private, max-age={KEPT_FOR.total_seconds():.0f}"
    return response


def _complaint(request: HttpRequest, problem: str) -> HttpResponse:
    lines = [_("This diagram could not be drawn."), *problem.splitlines()[:4]]
    response = render(request, "wiki/pages/diagram_problem.svg", {"lines": lines}, content_type=SVG)
    response["Content-Security-Policy"] = POLICY
    return response


def remove_old() -> None:
    oldest = time.time() - KEPT_FOR.total_seconds()
    for file in _folder().glob("*"):
        if file.stat().st_mtime < oldest:
            file.unlink(missing_ok=True)
