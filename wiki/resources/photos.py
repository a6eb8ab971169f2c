"""Photos are sent without the place where they were taken. The file on disk is left as it is."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied

from wiki.files import write_atomically
from wiki.resources import artwork

if TYPE_CHECKING:
    from PIL.Image import Image

GPS, ORIENTATION = 0x8825, 0x0112


def without_location(file: Path, copies: Path) -> Path:
    """The file itself if it names no place, or else a copy that keeps only its pixels, colours and orientation."""
    from PIL import Image, UnidentifiedImageError

    copy = copies / f"shown-{file.stat().st_mtime_ns:x}"
    if copy.exists():
        return copy
    try:
        with Image.open(file, formats=artwork.FORMATS) as image:
            if not _names_a_place(image):
                return file
            write_atomically(copy, [_stripped(image)])
    except UnidentifiedImageError:
        return file
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise PermissionDenied from error  # It may name a place, and cannot be cleaned.
    return copy


def _names_a_place(image: "Image") -> bool:
    return GPS in image.getexif() or any("GPS" in str(value) for value in image.info.values())


def _stripped(image: "Image") -> bytes:
    from PIL import Image

    exif, encoded = Image.Exif(), io.BytesIO()
    exif[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
    pixels = image.copy()
    pixels.info = {}
    kept = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
    format = "JPEG" if image.format == "MPO" else image.format
    quality = {} if format == "TIFF" else {"quality": 92}
    pixels.save(encoded, format, exif=exif.tobytes(), **quality, **kept)
    return encoded.getvalue()
