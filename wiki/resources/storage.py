"""Where a page's files live: `resources/<page id>/`, under their real names."""

import re
import time
import unicodedata
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.utils.translation import gettext as _

from wiki.core import conf
from wiki.resources import disks

LONGEST_NAME = 255  # In bytes, as file systems count.
LONGEST_PATH = 1000
DETACHING = "detaching"  # Stands for a page's server folder until the last of its rows has been deleted.
ABANDONED_SECONDS = 6 * 3600
LITTER = re.compile(r"(?i)(?:^|/)(?:\.DS_Store|\._[^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(?:/|$)")


def root(page_id: int) -> Path:
    return conf.data_folder() / "resources" / str(page_id)


def staging_folder() -> Path:
    return conf.data_folder() / "resources" / ".incoming"


def remove_abandoned() -> None:
    """Delete the parts of uploads whose process was killed. One that is still arriving keeps being written."""
    for part in staging_folder().glob(".*.part"):
        with suppress(FileNotFoundError):
            if part.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                part.unlink()


def trashed(resource_id: int) -> Path:
    return conf.data_folder() / "resources" / ".trash" / str(resource_id)


def may_mount(folder: Path) -> bool:
    """Inside an allowed root, and clear of the site's own data."""
    place, data = folder.resolve(), conf.data_folder().resolve()
    allowed = folder.is_absolute() and any(place.is_relative_to(top.resolve()) for top in conf.mount_roots())
    return allowed and not place.is_relative_to(data) and not data.is_relative_to(place)


def is_storable(path: str) -> bool:
    return not any(unicodedata.category(c) in ("Cc", "Cs") for c in path) and len(path.encode()) <= LONGEST_PATH


def is_litter(path: str) -> bool:
    """Whether macOS or Windows put this file in a folder for its own use."""
    return bool(LITTER.search(path))


def locate(page_id: int, path: str, mount: str = "") -> Path:
    """The place on disk of a path in a page's folder. Neither `..` nor a link leads out of it.

    Raises `disks.Unreachable` for a server folder that has hung or is being detached.
    """
    if mount == DETACHING:
        raise disks.Unreachable("The server folder is being detached.")
    if mount:
        disks.require_answering(mount)
    top = (Path(mount) if mount else root(page_id)).resolve()
    file = (top / path).resolve()
    if not file.is_relative_to(top) or (mount and not may_mount(top)):
        raise SuspiciousFileOperation(f"{path!r} is outside its folder")
    return file


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if name in ("", ".", "..") or "/" in name or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise ValidationError(_("A name cannot be empty, “.” or “..”, or contain “/” or control characters."))
    if len(name.encode()) > LONGEST_NAME:
        raise ValidationError(_("“%(name)s” is too long for a file name.") % {"name": name})
    return name
