import posixpath
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from wiki.markup.names import key_of

NOTE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_SUFFIXES)


def _exact(path: str) -> str:
    return path.rpartition(".")[0] if is_note(path) else path


def _loose(path: str) -> str:
    return "/".join(key_of(part.replace("-", " ").replace("\u2010", " ")) for part in _exact(path).split("/"))


class Index:
    """Finds the file that a link means: beside the note, from the top, or anywhere by the end of its path."""

    def __init__(self, paths: Iterable[str], folders: dict[str, str]) -> None:
        """`folders` has the key of each folder's page."""
        self.exact: dict[str, str] = {}
        self.loose: dict[str, str] = {}
        self.endings: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths, key=lambda path: (path.count("/"), not is_note(path), path)):
            self.exact.setdefault(_exact(path), path)
            self.loose.setdefault(_loose(path), path)
            parts = _loose(path).split("/")
            for start in range(len(parts)):
                self.endings["/".join(parts[start:])].append(path)
        self.exact = folders | self.exact

    def find(self, target: str, note: str) -> str | None:
        target = target.strip().replace("\\", "/")
        beside = posixpath.normpath(PurePosixPath(note).parent / target)
        for table, spell in ((self.exact, _exact), (self.loose, _loose)):
            if found := table.get(spell(beside)) or table.get(spell(target.strip("/"))):
                return found
        return next(iter(self.endings.get(_loose(target.lstrip("./")), ())), None)
