"""Makes a tree of a folder's notes. A folder's page is its README, its namesake note, or else a new one."""

import posixpath
import re
from collections.abc import Collection
from pathlib import PurePosixPath

from wiki.transfer.vault.navigation import Navigation
from wiki.transfer.vault.notion import without_id

INDEX_NAMES = ("readme", "index", "_index")


def is_index(path: str) -> bool:
    return PurePosixPath(path).stem.lower() in INDEX_NAMES


class Tree:
    """A page's key is its note's path. That of a folder with no note of its own is the folder's path and a slash."""

    def __init__(self, notes: Collection[str], navigation: Navigation) -> None:
        self.navigation = navigation
        folders = {str(parent) for note in notes for parent in PurePosixPath(note).parents} - {"."}
        self._tops = {"", navigation.root, *(str(parent) for parent in PurePosixPath(navigation.root).parents)}
        by_stem = {posixpath.splitext(note)[0].lower(): note for note in sorted(notes, reverse=True)}
        by_stem = {_sibling_without_id(stem): note for stem, note in by_stem.items()} | by_stem
        self.pages = {folder: _page_of(folder, by_stem) for folder in sorted(folders - self._tops)}  # By folder.
        self.folders = {key: folder for folder, key in self.pages.items()}  # By key.
        self.front = next((by_stem[stem] for stem in _index_stems(navigation.root) if stem in by_stem), "")
        self.keys = sorted({*notes, *self.folders}, key=self._order)

    def parent(self, key: str) -> str:
        return self.pages.get(posixpath.dirname(self.folders.get(key, key)), "")

    def _order(self, key: str) -> tuple:
        path = self.folders.get(key, key)
        rank = min(self.navigation.rank(path), self.navigation.rank(key) if key.count("/") == path.count("/") else 1e99)
        words = re.split(r"(\d+)", posixpath.basename(path).casefold())
        naturally = [word.zfill(20) if word.isdecimal() else word for word in words]
        return path.count("/"), key != self.front, rank, naturally, key


def _index_stems(folder: str) -> list[str]:
    return [posixpath.join(folder, name).lower() for name in INDEX_NAMES]


def _sibling_without_id(stem: str) -> str:
    """Notion's newer exports leave the id off a page's folder."""
    return posixpath.join(posixpath.dirname(stem), without_id(posixpath.basename(stem)))


def _page_of(folder: str, by_stem: dict[str, str]) -> str:
    stems = [*_index_stems(folder), folder.lower(), f"{folder}/{posixpath.basename(folder)}".lower()]
    return next((by_stem[stem] for stem in stems if stem in by_stem), f"{folder}/")
