"""Tells a file's format from its first bytes, and decides how to keep its location from others."""

import mmap
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from wiki.core.files import SERVED, write_atomically
from wiki.resources.locations import photos, raws, videos

SIGNATURES = {  # The first that fits wins.
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF89a",
    "raw": rb"II[*+U]\0|MM\0[*+]|IIR[OS]|MMOR|FUJIFILMCCD-RAW|8BPS\0|....ftypcrx ",
    "bitmap": rb"\x89PNG|RIFF....WEBP|....ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avi[fs])",
    "boxes": rb"....(?:ftyp|mdat)|\0...(?:moov|wide|free|skip|uuid|pnot|JXL )",
}


class Verdict(NamedTuple):
    blanks: Sequence[tuple[int, int]] = ()  # Starts and stops, in order and apart.
    has_copy: bool = False
    became_jpeg: bool = False
    is_withheld: bool = False


def format_of(file: Path) -> str:
    """Name the file's entry in `SIGNATURES`, if it has one. This decodes nothing."""
    with file.open("rb") as stream:
        start = stream.read(16)
    return next((name for name, signature in SIGNATURES.items() if re.match(signature, start, re.DOTALL)), "")


def examine(file: Path, copy: Path) -> Verdict:
    """Write a photo's cleaned copy, if it needs one. Films and raw photos are large, and are blanked instead."""
    format = format_of(file)
    with file.open("rb") as stream:
        if format == "boxes":
            return Verdict(_merged(videos.places_in(stream)))
        with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
            if format == "raw":
                return Verdict(_merged(raws.places_in(content)))
            if format == "bitmap":
                cleaned = photos.cleaned_bitmap(file, content)
            else:
                cleaned = photos.cleaned_jpeg(content) if format == "jpeg" else photos.cleaned_gif(content)
    if not cleaned:
        return Verdict()
    write_atomically(copy, [cleaned], mode=SERVED)
    return Verdict(has_copy=True, became_jpeg=format == "bitmap" and cleaned.startswith(photos.START_OF_IMAGE))


def _merged(spans: Iterable[range]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, stop in sorted((span.start, span.stop) for span in spans if span):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
