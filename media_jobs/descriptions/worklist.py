"""The `needs_description` files, and the `needs_descriptions` index of them.

They live in `worklists/`, which mirrors `resources/`. Writers only append whole lines. The job takes a list by
renaming it, and before deleting it passes on any line that a writer added late, so a script needs no lock.
"""

import fcntl
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wiki.core import conf

LIST_NAME = "needs_description"
# A folder that is itself named like a list is mirrored with one more underscore.
LIKE_A_LIST = re.compile(rf"{LIST_NAME}(\.taken)?_*")


def root() -> Path:
    return conf.data_folder() / "worklists"


def index_file() -> Path:
    return root() / "needs_descriptions"


def list_file(page_id: int, folder: str) -> Path:
    names = (f"{name}_" if LIKE_A_LIST.fullmatch(name) else name for name in folder.split("/"))
    return root().joinpath(str(page_id), *names, LIST_NAME)


def place_of(line: str) -> tuple[int, str] | None:
    """The page id and folder that a line of the index stands for, or None if it is damaged."""
    match = re.fullmatch(rf"([0-9]{{1,18}})/((?:[^/\0]+/)*){LIST_NAME}", os.path.relpath(root() / line, root()))
    if not match:
        return None
    names = (name.removesuffix("_") if LIKE_A_LIST.fullmatch(name) else name for name in match[2].split("/")[:-1])
    return int(match[1]), "/".join(names)


def add(page_id: int, folder: str, names: Iterable[str]) -> None:
    path = list_file(page_id, folder)
    with _locked():
        _append(path, names)
        _append(index_file(), [str(path.relative_to(root()))])


@contextmanager
def take(path: Path) -> Iterator[list[str]]:
    """A list's lines. They stay on disk, to be taken again, unless the block finishes."""
    taken = path.with_name(f"{path.name}.taken")
    with _locked():
        left_over = _lines(taken)
        if path.is_file():
            _append(path, left_over)
            path.replace(taken)
        lines = _lines(taken)
    yield lines
    with _locked():
        _append(path, set(_lines(taken)) - set(lines))
        taken.unlink(missing_ok=True)


def _lines(path: Path) -> list[str]:
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    return list(dict.fromkeys(line for line in map(str.strip, text.split("\n")) if line and "\0" not in line))


def _append(path: Path, lines: Iterable[str]) -> None:
    present = set(_lines(path))
    if new := [line for line in lines if line not in present]:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            cut_short = file.tell() and os.pread(file.fileno(), 1, file.tell() - 1) != b"\n"
            file.write(("\n" * bool(cut_short) + "\n".join(new) + "\n").encode())


@contextmanager
def _locked() -> Iterator[None]:
    root().mkdir(parents=True, exist_ok=True)
    with (root() / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
