"""Holds on to a folder's files as they are at one moment, by hard links."""

import itertools
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# A folder that changed this recently may change again and keep its time, as file systems' clocks are coarse.
SETTLED_NANOSECONDS = 2 * 10**9


class Listing(NamedTuple):
    stamp: tuple[int, int] | None  # The folder's inode and time of change. None if it must be read again.
    files: dict[str, str]  # The link that holds each name's content.
    folders: list[str]


class Mirror:
    """The site never writes a file in place, so a folder whose time is unchanged holds the same files.

    The first `refresh` links every file. A later one reads only the folders that have changed, and so is quick enough
    to be done while writers wait. Paths are strings here, as `Path` objects would cost more than the system calls.
    """

    def __init__(self, top: Path, holding: Path, is_left_out: Callable[[str], bool]) -> None:
        self.top, self.holding, self.is_left_out = str(top), holding, is_left_out
        self.listings: dict[str, Listing] = {}
        self.links: dict[int, str] = {}  # By inode, which cannot be reused while we hold a link to it.
        self.numbers = itertools.count()

    def refresh(self) -> None:
        listings, waiting = {}, [self.top]
        while waiting:
            folder = waiting.pop()
            try:
                listings[folder] = listing = self._listing(folder)
            except (FileNotFoundError, NotADirectoryError):
                continue
            waiting += listing.folders
        self.listings = listings

    def contents(self) -> Iterator[tuple[Path, Path]]:
        """Yield each path, and what to read for it. Any folder will do for a folder."""
        for folder, listing in self.listings.items():
            if folder != self.top:
                yield Path(folder), self.holding
            for name, link in listing.files.items():
                yield Path(folder, name), Path(link)

    def _listing(self, folder: str) -> Listing:
        status = os.stat(folder)  # noqa: PTH116
        stamp = (status.st_ino, status.st_ctime_ns)
        if (known := self.listings.get(folder)) and known.stamp == stamp:
            return known
        is_settled = status.st_ctime_ns < time.time_ns() - SETTLED_NANOSECONDS
        listing = Listing(stamp if is_settled else None, {}, [])
        with os.scandir(folder) as entries:
            for entry in entries:
                if self.is_left_out(entry.path):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    listing.folders.append(entry.path)
                elif link := self.links.get(entry.inode()) or self._link(entry):
                    listing.files[entry.name] = link
        return listing

    def _link(self, entry: os.DirEntry[str]) -> str | None:
        if entry.is_file(follow_symlinks=False):
            link = self.holding / str(next(self.numbers))
            with suppress(FileNotFoundError):
                link.hardlink_to(entry.path)
                self.links[link.stat().st_ino] = str(link)
                return str(link)
        return None
