"""What a server folder holds just now. A large one is surveyed every two minutes, so each file costs one `stat`."""

import hashlib
import marshal
import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from wiki.resources import storage
from wiki.resources.models import Resource

SKIPPED = (".", "@eaDir", "#recycle", "lost+found")
IS_FOLDER = -1  # In place of a size.


class Entry(NamedTuple):
    kind: int
    size: int
    modified: datetime


class Survey:
    """Links are followed only to files inside the top folder."""

    def __init__(self, top: str) -> None:
        self.top = top
        self.listings: dict[str, list[tuple[str, int, float]]] = {}  # Names, sizes and times, by the folder's prefix.
        self.unreadable: dict[str, str] = {}  # The reason, by path.
        prefixes = [""]
        while prefixes:
            prefixes += self._list(prefixes.pop())

    def _list(self, prefix: str) -> list[str]:
        """Record one folder, and return the prefixes of the folders in it."""
        listing = self.listings[prefix] = []
        try:
            with os.scandir(f"{self.top}/{prefix}") as children:
                for child in children:
                    if child.name.startswith(SKIPPED):
                        continue
                    if not child.name.isprintable() and not storage.is_storable(child.name):
                        self.unreadable[prefix + child.name] = "its name is not UTF-8, or has control characters"
                    elif found := self._examine(prefix, child):
                        listing.append(found)
        except OSError as error:
            self.unreadable[prefix.removesuffix("/")] = error.strerror or repr(error)
        listing.sort()
        return [f"{prefix}{name}/" for name, size, _modified in listing if size == IS_FOLDER]

    def _examine(self, prefix: str, child: os.DirEntry[str]) -> tuple[str, int, float] | None:
        try:
            if child.is_dir(follow_symlinks=False):
                return child.name, IS_FOLDER, child.stat().st_mtime
            if child.is_file() and (not child.is_symlink() or Path(child).resolve().is_relative_to(self.top)):
                status = child.stat()
                return child.name, status.st_size, status.st_mtime
        except FileNotFoundError:
            pass
        except OSError as error:
            self.unreadable[prefix + child.name] = error.strerror or repr(error)
        return None

    def digest(self) -> str:
        """Two surveys that found the same have the same digest."""
        found = marshal.dumps([self.top, self.listings, self.unreadable], 2)  # Later versions depend on identity.
        return hashlib.sha256(found).hexdigest()

    def entries(self) -> Iterator[tuple[str, Entry]]:
        """Yield each path that can be stored, a folder before what it holds."""
        for prefix, listing in self.listings.items():
            for name, size, modified in listing:
                if storage.is_storable(path := prefix + name):
                    kind = Resource.Kind.FOLDER if size == IS_FOLDER else Resource.Kind.FILE
                    yield path, Entry(kind, max(size, 0), datetime.fromtimestamp(modified, UTC))

    def could_not_see(self, path: str) -> bool:
        """Whether a read error hid this path, which may therefore still be there."""
        while path and path not in self.unreadable:
            path = path.rpartition("/")[0]
        return path in self.unreadable
