"""Opens and shrinks pictures. All of it decodes members' files, so call it through `decoding.in_child`."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from wiki.core.images import opened

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST = (480, 600)


def miniature_of(source: Path | bytes) -> bytes:
    with opened(source) as image:
        return miniature(image)


def as_jpeg(source: Path) -> bytes:
    encoded = io.BytesIO()
    with opened(source) as image:
        image.convert("RGB").save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


def miniature(image: "Image") -> bytes:
    """Encode a picture as a small, upright WebP, which leaves all metadata behind."""
    encoded = io.BytesIO()
    shrunk(image).save(encoded, "WEBP", quality=80, method=2)
    return encoded.getvalue()


def shrunk(image: "Image") -> "Image":
    from PIL import ImageOps

    if image.mode.startswith("I;16"):  # Converting would clip it to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    image.thumbnail((max(LARGEST),) * 2)
    upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    upright.thumbnail(LARGEST)
    return upright
