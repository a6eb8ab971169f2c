"""The order and the names that a docs tree gives its pages, in `mkdocs.yml`, `.pages` or `SUMMARY.md`."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from wiki.markup.sheets import decode
from wiki.transfer.archives import is_file_in
from wiki.transfer.report import Report

SUMMARY = "SUMMARY.md"
SUMMARY_LINK = re.compile(r"\[([^\[\]\n]+)\]\(<?([^()<>#\n]+)")
THE_REST = "..."
LARGEST_FILE = 1024**2
MOST_ENTRIES = 100_000  # YAML's aliases could otherwise repeat a list without end.


class Navigation:
    def __init__(self, top: Path, paths: list[str], report: Report) -> None:
        self.top, self.report = top, report
        self.root = ""  # The folder whose pages are at the top of the tree.
        self.summary = next((path for path in (SUMMARY, f"src/{SUMMARY}", f"docs/{SUMMARY}") if path in paths), "")
        self.names: dict[str, str] = {}  # By the path of a note or a folder.
        self._ranks: dict[str, int] = {}
        mkdocs = self._yaml("mkdocs.yml") or self._yaml("mkdocs.yaml")
        if mkdocs:
            self.root = _joined("", str(mkdocs.get("docs_dir", "docs")))
            self._list(self.root, _entries(mkdocs.get("nav") or mkdocs.get("pages")))
        if self.summary:
            self.root = posixpath.dirname(self.summary)
            links = SUMMARY_LINK.findall(decode((top / self.summary).read_bytes()))
            self._list(self.root, ((name, unquote(path)) for name, path in links))
        for folder in sorted({posixpath.dirname(path) for path in paths}):
            pages = self._yaml(_joined(folder, ".pages")) or self._yaml(_joined(folder, ".nav.yml"))
            self._list(folder, _entries(pages.get("nav") or pages.get("arrange")))
            if isinstance(pages.get("title"), str):
                self.names[folder] = pages["title"]
        self.is_docs_tree = bool(mkdocs or self._ranks)

    def rank(self, path: str) -> float:
        """Return the place of a note or a folder among its siblings. What is not listed goes with "...", or last."""
        return self._ranks.get(path, self._ranks.get(_joined(posixpath.dirname(path), THE_REST), float("inf")))

    def _list(self, folder: str, entries: Iterator[tuple[str, str]]) -> None:
        for _, (name, written) in zip(range(MOST_ENTRIES), entries, strict=False):
            path = _joined(folder, THE_REST if written.startswith(THE_REST) else written)
            if name:
                self.names.setdefault(path, name)
            while path and path != folder:  # A folder goes where its first note does.
                self._ranks.setdefault(path, len(self._ranks))
                path = posixpath.dirname(path)

    def _yaml(self, path: str) -> dict[str, Any]:
        file = self.top / path
        if not is_file_in(file, self.top) or file.stat().st_size > LARGEST_FILE:
            return {}
        try:
            found = yaml.load(decode(file.read_bytes()), yaml.BaseLoader)  # It ignores tags such as !!python/name.
        except (yaml.YAMLError, RecursionError):
            self.report.note(path, "is not valid YAML, so its order is not used")
            return {}
        return found if isinstance(found, dict) else {}


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(f"/{folder}/{path.strip()}").lstrip("/")


def _entries(nav: Any) -> Iterator[tuple[str, str]]:
    """Yield the name, if any, and the path of each entry, at any depth."""
    waiting = [("", nav)]
    for _ in range(MOST_ENTRIES):
        if not waiting:
            return
        name, entry = waiting.pop()
        if isinstance(entry, str):
            yield name, entry
        elif entry:
            waiting += reversed(list(entry.items()) if isinstance(entry, dict) else [("", inner) for inner in entry])
