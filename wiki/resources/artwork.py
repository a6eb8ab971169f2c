"""Posters and thumbnails. They are kept under the resource's id, so they follow it through renames and moves."""

import io
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wiki.core import conf
from wiki.core.files import write_atomically
from wiki.resources.models import Resource

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST = (480, 600)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP")  # Pillow runs outside programs for some others.


def opened(source: Path | bytes) -> "Image":
    from pi_heif import register_heif_opener
    from PIL import Image

    register_heif_opener()
    return Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=FORMATS)


def folder_of(resource_id: int) -> Path:
    return conf.data_folder() / "artwork" / str(resource_id // 1000) / str(resource_id)


def picture_file(resource: Resource) -> Path:
    return folder_of(resource.pk) / ("poster.webp" if resource.poster else "thumbnail.webp")


def set_poster(resource: Resource, image_bytes: bytes) -> None:
    """Raises ValidationError if the bytes are not a picture."""
    from PIL import Image

    try:
        _store(resource, "poster", opened(image_bytes))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValidationError(_("That is not a picture that can be shown.")) from error


def clear_poster(resource: Resource) -> None:
    _record(resource, "poster", 0)
    (folder_of(resource.pk) / "poster.webp").unlink(missing_ok=True)


def set_thumbnail(resource: Resource, image: "Image | None") -> None:
    if image is None:
        _record(resource, "thumbnail", 0)
    else:
        _store(resource, "thumbnail", image)


def shrunk(image: "Image") -> "Image":
    from PIL import ImageOps

    if image.mode.startswith("I;16"):  # Converting would clip it to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    image.thumbnail((max(LARGEST),) * 2)
    upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    upright.thumbnail(LARGEST)
    return upright


def _store(resource: Resource, role: str, image: "Image") -> None:
    """Encoding afresh leaves all metadata behind."""
    encoded = io.BytesIO()
    shrunk(image).save(encoded, "WEBP", quality=80, method=2)
    write_atomically(folder_of(resource.pk) / f"{role}.webp", [encoded.getvalue()])
    _record(resource, role, zlib.crc32(encoded.getvalue()) or 1)


def _record(resource: Resource, role: str, checksum: int) -> None:
    setattr(resource, role, checksum)
    Resource.with_trash.filter(pk=resource.pk).update(**{role: checksum})
