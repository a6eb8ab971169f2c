"""What is particular to Notion's Markdown and CSV export."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

ID = re.compile(r" ?\b[0-9a-f]{32}(?:_all)?(?=\.\w+$|$)")
ASIDE = re.compile(r"(?ms)^( *)<aside>\n(.*?)^ *</aside>$")
PATH_AS_LABEL = re.compile(r"\[[^\s\[\]:]*[0-9a-f]{32}/([^\s\[\]/]+)\]\(")
ICON = re.compile(r"<img [^<>]*> ?")
RELATION = re.compile(r" \((?:[^()]|\([^()]*\))*[0-9a-f]{32}[^()\s]*\)")  # After a related page's name.


def is_export(paths: Iterable[str]) -> bool:
    return any(ID.search(path) for path in paths)


def without_id(name: str) -> str:
    return ID.sub("", name)


def databases(paths: list[str]) -> dict[str, str]:
    """Return each database's path, by which links name it, with the file that has all its rows."""
    found = {
        path.replace("_all.csv", ".csv"): path for path in sorted(paths) if path.endswith(".csv") and ID.search(path)
    }
    return dict(sorted(found.items()))


def cleaned(text: str) -> str:
    """Make callouts of asides, and drop the paths that stand for a file's name or after a page's."""

    def callout(found: re.Match[str]) -> str:
        lines = [line.removeprefix(found[1]) for line in ICON.sub("", found[2], count=1).strip("\n").splitlines()]
        return "\n".join(f"{found[1]}> {line}".rstrip() for line in ["[!NOTE]", *lines]) if any(lines) else ""

    return RELATION.sub("", PATH_AS_LABEL.sub(lambda found: f"[{unquote(found[1])}](", ASIDE.sub(callout, text)))


def table(text: str, path: str, row_pages: dict[str, list[str]]) -> str:
    """Return a database as a Markdown table. `row_pages` has the paths of its rows' own pages, by title."""
    header, *rows = [row for row in csv.reader(io.StringIO(text.removeprefix("\ufeff"))) if row] or [[""]]
    lines = [list(map(_cell, header)), ["---"] * len(header)]
    for name, *rest in rows:
        first = _cell(name)
        if pages := row_pages.get(name.strip()):
            beside = PurePosixPath(pages.pop(0)).relative_to(PurePosixPath(path).parent)
            first = f"[{first}]({quote(str(beside))})"
        lines.append([first, *map(_cell, rest)])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _cell(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|$]", r"\\\g<0>", RELATION.sub("", text).strip()).replace("\n", "<br>")
