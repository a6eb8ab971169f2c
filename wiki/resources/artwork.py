"""Posters and thumbnails. They are kept under the resource's id, so they follow it through renames and moves."""

import zlib
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wiki.core import conf
from wiki.core.decoding import Undecodable, in_child
from wiki.core.files import SERVED, write_atomically
from wiki.resources import pictures
from wiki.resources.models import Resource


def folder_of(resource_id: int) -> Path:
    return conf.data_folder() / "artwork" / str(resource_id // 1000) / str(resource_id)


def picture_file(resource: Resource) -> Path:
    return folder_of(resource.pk) / ("poster.webp" if resource.poster else "thumbnail.webp")


def miniature_of(image_bytes: bytes) -> bytes:
    """Raises ValidationError if the bytes are not a picture."""
    try:
        return in_child(pictures.miniature_of, image_bytes)
    except Undecodable as error:
        raise ValidationError(_("That is not a picture that can be shown.")) from error


def set_poster(resource: Resource, image_bytes: bytes) -> None:
    """Raises ValidationError if the bytes are not a picture."""
    store_poster(resource, miniature_of(image_bytes))


def store_poster(resource: Resource, miniature: bytes) -> None:
    """As `set_poster`, for a caller that holds a lock, and so has made the miniature beforehand."""
    _store(resource, "poster", miniature)


def clear_poster(resource: Resource) -> None:
    _record(resource, "poster", 0)
    (folder_of(resource.pk) / "poster.webp").unlink(missing_ok=True)


def set_thumbnail(resource: Resource, miniature: bytes | None) -> None:
    if miniature is None:
        _record(resource, "thumbnail", 0)
    else:
        _store(resource, "thumbnail", miniature)


def _store(resource: Resource, role: str, miniature: bytes) -> None:
    write_atomically(folder_of(resource.pk) / f"{role}.webp", [miniature], mode=SERVED)
    _record(resource, role, zlib.crc32(miniature) or 1)


def _record(resource: Resource, role: str, checksum: int) -> None:
    setattr(resource, role, checksum)
    Resource.with_trash.filter(pk=resource.pk).update(**{role: checksum})
