"""Opens pictures, and makes the site's own small ones. Call it through `decoding.in_child`."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP")  # Pillow runs outside programs for some others.
SQUARE = (160, 160)
LOGO = (512, 192)
ICON = (512, 512)


def opened(source: Path | bytes) -> "Image":
    """Open a picture of any size, even one that is cut short. The child's cap on memory is the limit."""
    from pi_heif import register_heif_opener
    from PIL import Image, ImageFile

    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None
    ImageFile.LOAD_TRUNCATED_IMAGES = True
    return Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=FORMATS)


def square(source: bytes) -> bytes:
    from PIL import ImageOps

    return _encoded(ImageOps.fit(_upright(source, SQUARE), SQUARE), "WEBP")


def logo(source: bytes) -> bytes:
    image = _upright(source, LOGO)
    image.thumbnail(LOGO)
    return _encoded(image, "PNG")


def icon(source: Path) -> bytes:
    """Centre a logo on the square that a phone's home screen wants."""
    from PIL import ImageOps

    return _encoded(ImageOps.pad(_upright(source, ICON), ICON), "PNG")


def _upright(source: Path | bytes, size: tuple[int, int]) -> "Image":
    from PIL import ImageOps

    with opened(source) as image:
        image.draft(None, (max(size),) * 2)
        return ImageOps.exif_transpose(image).convert("RGBA")


def _encoded(image: "Image", format: str) -> bytes:
    image.info.clear()
    image.save(encoded := io.BytesIO(), format)
    return encoded.getvalue()
