"""Sends a file's bytes, whole or as the range that a player asks for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from stat import S_IRGRP, S_IROTH, S_IXGRP, S_IXOTH
from urllib.parse import quote

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

from wiki.core import conf
from wiki.core.files import blanked

RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})")
BLOCK = 256 * 1024
# An uploaded page or drawing gets an origin of its own and no scripts, so it cannot act as the site.
POLICY = "sandbox; default-src 'none'; img-src 'self' data:; media-src 'self'; style-src 'unsafe-inline'"
PDF_POLICY = "script-src 'none'; frame-ancestors 'self'"  # Browsers show no PDF in a sandbox.
SCRIPTS_AND_STYLES = {"application/javascript", "text/javascript", "text/css"}
INERT = re.compile(r"(video|audio|image)/[\w.-]+|application/(pdf|zip|epub\+zip|octet-stream)")


def send_file(
    request: HttpRequest, file: Path, name: str, media_type: str, blanks: Sequence[range] = ()
) -> HttpResponseBase:
    """The caller has checked access. The bytes at `blanks` are sent as zeros, which nginx cannot do."""
    if not file.is_file():
        raise Http404
    if media_type in SCRIPTS_AND_STYLES:
        media_type = "text/plain"
    # nginx drops our security headers, so it gets only what no browser would run.
    if conf.accel_prefix() and INERT.fullmatch(media_type) and not blanks and _others_may_read(file):
        response: HttpResponseBase = HttpResponse(headers={"X-Accel-Redirect": conf.accel_prefix() + quote(str(file))})
    else:
        response = _stream(request, file, blanks)
    if response.status_code in (200, 206):
        response["Content-Type"] = media_type + ("; charset=utf-8" if media_type.startswith("text/") else "")
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, name) or ""
    response["X-Content-Type-Options"] = "nosniff"
    response["X-Frame-Options"] = "SAMEORIGIN"
    response["Content-Security-Policy"] = PDF_POLICY if media_type == "application/pdf" else POLICY
    return response


def _others_may_read(file: Path) -> bool:
    """nginx runs as another user, and would answer 403 for what is its owner's alone, as a new data folder is."""
    tops = [top.resolve() for top in (conf.data_folder(), *conf.mount_roots())]
    folders = [folder for folder in file.resolve().parents if any(map(folder.is_relative_to, tops))]
    may_be_entered = all(folder.stat().st_mode & (S_IXGRP | S_IXOTH) for folder in folders)
    return may_be_entered and bool(file.stat().st_mode & (S_IRGRP | S_IROTH))


def _stream(request: HttpRequest, file: Path, blanks: Sequence[range]) -> HttpResponseBase:
    stat = file.stat()
    etag = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}-{len(blanks)}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    asked = request.headers.get("Range", "") if request.headers.get("If-Range", etag) == etag else ""
    part = _byte_range(asked, stat.st_size)
    if part is not None and not part:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{stat.st_size}"})
    span = part or range(stat.st_size)
    response = StreamingHttpResponse(blanked(_read(file, span), blanks, span.start), status=206 if part else 200)
    response["Content-Length"] = len(span)
    response["Accept-Ranges"] = "bytes"
    response["ETag"] = etag
    if part:
        response["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{stat.st_size}"
    return response


def _byte_range(header: str, size: int) -> range | None:
    """None if the header asks for no single range; an empty range if it asks for bytes past the end."""
    match = RANGE.fullmatch(header)
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    return range(int(first), min(size, int(last) + 1) if last else size)


def _read(file: Path, span: range) -> Iterator[bytes]:
    with file.open("rb") as stream:
        stream.seek(span.start)
        for offset in span[::BLOCK]:
            yield stream.read(min(BLOCK, span.stop - offset))
