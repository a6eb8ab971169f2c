"""Copies of photos that keep only their pixels, colours and orientation. A photo that names no place needs none."""

import io
import re
from collections.abc import Iterator
from mmap import mmap
from pathlib import Path
from typing import TYPE_CHECKING

from wiki.resources import pictures

if TYPE_CHECKING:
    from PIL.Image import Image

GPS, ORIENTATION = 0x8825, 0x0112
XMP_PACKET = re.compile(rb"<rdf:RDF.*?</rdf:RDF>", re.DOTALL)
PLACE_IN_XMP = re.compile(rb"(?i)gps(?:lat|long|coord)|latitude")

START_OF_IMAGE, END_OF_IMAGE, EXIF = b"\xff\xd8", b"\xff\xd9", b"Exif\0\0"
MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # The others have no length, or belong to the coded pixels.
START_OF_SCAN, METADATA = 0xDA, {*range(0xE0, 0xF0), 0xFE}
ABOUT_COLOUR = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")


def cleaned_jpeg(content: mmap) -> bytes | None:
    """Drop the metadata, and all that follows the picture, such as a motion photo's video. No pixel is decoded."""
    kept, orientation, names_a_place, end = [], 1, False, 0
    for span in _segments(content):
        segment, end = content[span], span.stop
        payload = segment[4:]
        if segment[1] not in METADATA or payload.startswith(ABOUT_COLOUR):
            kept.append(segment)
        elif payload.startswith(EXIF):
            tags = _exif_tags(payload)
            orientation = tags.get(ORIENTATION, orientation)
            names_a_place |= GPS in tags or not tags  # What cannot be read may hold anything.
        else:
            names_a_place |= EXIF in payload or bool(PLACE_IN_XMP.search(payload))
    has_trailer = bool(content[end:].removeprefix(END_OF_IMAGE).strip(b"\0\xff"))
    if not (names_a_place or has_trailer):
        return None
    exif = _exif_with(orientation)
    return b"".join([START_OF_IMAGE, b"\xff\xe1", (len(exif) + 2).to_bytes(2), exif, *kept, END_OF_IMAGE])


def _segments(content: mmap) -> Iterator[slice]:
    """Yield the segments of the file's first picture, each scan with its coded pixels."""
    marker = MARKER.search(content)
    while marker and marker[0] != END_OF_IMAGE:
        stop = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        following = MARKER.search(content, stop)
        if marker[0][1] == START_OF_SCAN:
            stop = following.start() if following else len(content)
        yield slice(marker.start(), stop)
        marker = following


def _exif_tags(payload: bytes) -> dict:
    from PIL import Image

    exif = Image.Exif()
    try:
        exif.load(payload)
        return dict(exif)
    except Exception:  # Pillow has no one error for damaged EXIF.
        return {}


def _exif_with(orientation: object) -> bytes:
    from PIL import Image

    exif = Image.Exif()
    exif[ORIENTATION] = orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1
    return exif.tobytes()


def places_in_xmp(content: mmap) -> list[range]:
    return [range(*packet.span()) for packet in XMP_PACKET.finditer(content) if PLACE_IN_XMP.search(packet[0])]


def cleaned_gif(content: mmap) -> bytes | None:
    """Overwrite the XMP with spaces. A zero would end its block early."""
    if not (places := places_in_xmp(content)):
        return None
    cleaned = bytearray(content)
    for place in places:
        cleaned[place.start : place.stop] = b" " * len(place)
    return bytes(cleaned)


def cleaned_bitmap(file: Path, content: mmap) -> bytes | None:
    """Encode a PNG, WebP, AVIF or HEIF afresh. Few browsers show HEIF, so it always becomes a JPEG."""
    with pictures.opened(file) as image:
        has_video = image.format == "AVIF" and content.find(b"mpvd") >= 0
        return _encoded_afresh(image) if image.format == "HEIF" or has_video or _names_a_place(image) else None


def _names_a_place(image: "Image") -> bool:
    return GPS in image.getexif() or any(PLACE_IN_XMP.search(ascii(value).encode()) for value in image.info.values())


def _encoded_afresh(image: "Image") -> bytes:
    exif, encoded = _exif_with(image.getexif().get(ORIENTATION)), io.BytesIO()
    kept = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
    format = "JPEG" if image.format == "HEIF" else image.format
    image.load()
    if format == "JPEG" and image.mode != "RGB":
        image = image.convert("RGB")
    image.info = {}
    image.save(encoded, format, exif=exif, quality=92, **kept)
    return encoded.getvalue()
