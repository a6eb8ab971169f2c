"""What others get of a file. Each version of it is examined once, in a child process, and the verdict is kept."""

import json
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from wiki.core.decoding import Undecodable, in_child
from wiki.core.delivery import send_file
from wiki.core.files import write_atomically
from wiki.resources.locations import examining
from wiki.resources.locations.examining import Verdict
from wiki.resources.models import media_type_of

log = logging.getLogger(__name__)

RETRY_SECONDS = 3600  # A decoder may have failed only because the machine was busy.


class Cleaned(NamedTuple):
    """The file or a copy of it, and the bytes of that which must be sent as zeros."""

    file: Path
    blanks: list[range]
    became_jpeg: bool = False


def send_without_location(request: HttpRequest, file: Path, name: str, copies: Path) -> HttpResponseBase:
    """As `send_file`, for any file that a member uploaded."""
    if not file.is_file():
        raise Http404
    shown = without_location(file, copies)
    if shown.became_jpeg:
        name = f"{Path(name).stem}.jpg"
    return send_file(request, shown.file, name, media_type_of(name), shown.blanks)


def without_location(file: Path, copies: Path) -> Cleaned:
    """Go by the file's content, whatever its name. Verdicts and copies are kept in the folder `copies`.

    Raises PermissionDenied, with the reason, for a file that may name a place and cannot be cleaned.
    """
    if not examining.format_of(file):
        return Cleaned(file, [])
    status = file.stat()
    copy = copies / f"cleaned-{status.st_mtime_ns:x}-{status.st_size:x}"
    verdict = _kept_verdict(copy) or _new_verdict(file, copy)
    if verdict.is_withheld:
        raise PermissionDenied(
            _("This file may record where it was made, and that could not be removed. Only its uploader can have it.")
        )
    blanks = [range(start, stop) for start, stop in verdict.blanks]
    return Cleaned(copy if verdict.has_copy else file, blanks, verdict.became_jpeg)


def _kept_verdict(copy: Path) -> Verdict | None:
    record = copy.with_suffix(".json")
    with suppress(FileNotFoundError):
        verdict = Verdict(**json.loads(record.read_bytes()))
        is_due_again = verdict.is_withheld and abs(time.time() - record.stat().st_mtime) > RETRY_SECONDS
        has_lost_copy = verdict.has_copy and not copy.exists()
        return None if is_due_again or has_lost_copy else verdict
    return None


def _new_verdict(file: Path, copy: Path) -> Verdict:
    try:
        verdict = in_child(examining.examine, file, copy)
    except Undecodable as error:
        log.warning("Could not remove the location from %s: %s", file, error)
        verdict = Verdict(is_withheld=True)
    with suppress(OSError):  # A full disk must not stop films from playing.
        write_atomically(copy.with_suffix(".json"), [json.dumps(verdict._asdict()).encode()])
    return verdict
