"""Photos are sent without the place where they were taken. The file on disk is left as it is."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from wiki.core.delivery import send_file
from wiki.core.files import write_atomically
from wiki.resources import artwork, videos
from wiki.resources.models import media_type_of

if TYPE_CHECKING:
    from PIL.Image import Image

GPS, ORIENTATION = 0x8825, 0x0112


def send_without_location(request: HttpRequest, file: Path, name: str, copies: Path) -> HttpResponseBase:
    """As `send_file`, for a file that may be a photo or a video. Cleaned photos are kept in the folder `copies`."""
    if media_type_of(name).startswith("image/") and file.is_file():
        shown = without_location(file, copies)
        if shown != file and shown.suffix:
            name = Path(name).stem + shown.suffix
        file = shown
    return send_file(request, file, name, media_type_of(name), videos.places_in(file, name))


def without_location(file: Path, copies: Path) -> Path:
    """The file itself if it names no place, or else a copy that keeps only its pixels, colours and orientation.

    Few browsers show HEIC, so it always becomes a JPEG, and then the copy's name ends in `.jpg`.
    """
    from PIL import Image, UnidentifiedImageError

    copy = copies / f"shown-{file.stat().st_mtime_ns:x}"
    for made in (copy, copy.with_suffix(".jpg")):
        if made.exists():
            return made
    try:
        with artwork.opened(file) as image:
            if image.format == "HEIF":
                copy = copy.with_suffix(".jpg")
            elif not _names_a_place(image):
                return file
            write_atomically(copy, [_stripped(image)])
    except UnidentifiedImageError:
        return file
    except (OSError, EOFError, RuntimeError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise PermissionDenied from error  # It may name a place, and cannot be cleaned.
    return copy


def _names_a_place(image: "Image") -> bool:
    return GPS in image.getexif() or any("GPS" in str(value) for value in image.info.values())


def _stripped(image: "Image") -> bytes:
    from PIL import Image

    exif, encoded = Image.Exif(), io.BytesIO()
    exif[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
    pixels = image.convert("RGB") if image.format == "HEIF" else image.copy()
    pixels.info = {}
    kept = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
    format = "JPEG" if image.format in ("MPO", "HEIF") else image.format
    quality = {} if format == "TIFF" else {"quality": 92}
    pixels.save(encoded, format, exif=exif.tobytes(), **quality, **kept)
    return encoded.getvalue()
