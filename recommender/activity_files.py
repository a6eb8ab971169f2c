"""Reads a folder's `items.csv` and `events.csv`, as people and spreadsheets save them."""

import csv
import gzip
import io
import math
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit
from dateutil import parser as dates

from recommender.engine.records import Event

ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "windows-1252")
LARGEST_FILE = 2 * 1024**3
BLOCK = 1024**2
LONGEST_FIELD = 1024**2
HEADER_WITHIN_LINES = 20
SECONDS = range(-62_000_000_000, 250_000_000_000)  # Years 5 to 9892.
LOOKALIKES = {  # As Unix seconds, a column of these would all fall in 1970.
    range(1800, 2100): "years",
    range(30_000, 60_000): "a spreadsheet's count of days",
    range(19_000_101, 21_000_101): "dates without separators",
}
MILLISECONDS = range(SECONDS.stop, 4_000_000_000_000)  # 1977 to 2096.
GMT_OFFSET = re.compile(r"(?:GMT|UTC)([+-][\d:]+)(?: \([^(]*\))?")  # dateutil would reverse its sign, as POSIX does.
DEFAULT_GROUP = "General"
ACTIONS = ("view", "comment", "post", "vote")


class ActivityError(ValueError):
    pass


class Item(NamedTuple):
    id: str
    title: str
    text: str
    group: str
    created: int | None
    author: str


@dataclass
class Activity:
    items: list[Item]
    events: list[Event]


def read_activity(folder: Path, *, needs_events: bool = True) -> Activity:
    items: dict[str, Item] = {}
    spellings: dict[str, str] = {}
    for where, row in rows_of(folder, "items", ("item_id",), expected=("title", "text")):
        created = seconds_in(row.get("created", ""), where)
        group = spellings.setdefault(row.get("group", "").casefold(), row.get("group", ""))
        item = Item(row["item_id"], row.get("title", ""), row.get("text", ""), group, created, row.get("author_id", ""))
        if items.setdefault(item.id, item) != item:
            raise ActivityError(f"{where}: item_id {item.id!r} was already used for another item.")
    events = []
    for where, row in rows_of(folder, "events", ("user_id", "item_id"), if_present=not needs_events):
        action = row.get("kind", "").lower() or "view"
        if row["item_id"] not in items:
            raise ActivityError(f"{where}: item_id {row['item_id']!r} is not in items.csv.")
        if action not in ACTIONS:
            raise ActivityError(f"{where}: kind is {action!r}, but must be one of {', '.join(ACTIONS)}.")
        # Millions of events share a few names, and one copy of each is both smaller and quicker to look up.
        user, action = sys.intern(row["user_id"]), sys.intern(action)
        events.append(Event(user, items[row["item_id"]].id, seconds_in(row.get("timestamp", ""), where), action))
    refuse_lookalikes((item.created for item in items.values()), "items.csv", "created")
    refuse_lookalikes((event.at for event in events), "events.csv", "timestamp")
    return Activity(_with_whole_authors(list(items.values())), events)


def rows_of(
    folder: Path, name: str, required: tuple[str, ...], expected: tuple[str, ...] = (), *, if_present: bool = False
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each row of `NAME.csv` with its place. With `if_present`, a missing file has no rows."""
    if if_present and not any(path.name.lower().startswith(f"{name}.csv") for path in folder.iterdir()):
        return iter(())
    return _rows(_find(folder, name), required=required, expected=expected)


def refuse_lookalikes(times: Iterable[float | None], name: str, column: str) -> None:
    known = (time for time in times if time is not None)
    first = next(known, 0)
    for numbers, what in LOOKALIKES.items():
        if first in numbers and all(time in numbers for time in known):
            raise ActivityError(
                f"{name}: {column} holds numbers such as {first}, which look like {what}. "
                "Format the column as YYYY-MM-DD HH:MM:SS, and save it again."
            )


def _with_whole_authors(items: list[Item]) -> list[Item]:
    """pandas writes a column of whole numbers that has gaps as 7.0, which would match no user_id."""
    if all(re.fullmatch(r"(-?\d+\.0)?", item.author) for item in items):
        return [item._replace(author=item.author.removesuffix(".0")) for item in items]
    return items


def read_users(path: Path) -> list[str]:
    """Read a file that has one user_id a line, or a table with that column."""
    text = _text(path)
    if re.search(r"user[\s_-]id", text, re.IGNORECASE):
        users = [row["user_id"] for _, row in _rows(path, required=("user_id",))]
    else:
        users = [user for line in text.splitlines() if (user := line.strip(' \t,;"'))]
    if not users:
        raise ActivityError(f"{path.name} names no users.")
    return users


def _rows(
    path: Path, required: tuple[str, ...], expected: tuple[str, ...] = ()
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row that is not empty, with its place for error messages."""
    lines = io.StringIO(_text(path), newline=None)
    header_row, delimiter, columns = _header(lines, path.name, required)
    if expected and not set(expected) & set(columns):
        raise ActivityError(f"{path.name} needs a column named {' or '.join(expected)}.")
    csv.field_size_limit(LONGEST_FIELD)
    number = header_row
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, strict=True), header_row + 1):
            cells = [cell.strip() for cell in cells]
            if not any(cells):
                continue
            where, row = f"{path.name}, row {number}", dict(zip(columns, cells, strict=False))
            if any(cells[len(columns) :]):
                raise ActivityError(f"{where}: more values than columns. Quote text that contains {delimiter!r}.")
            if missing := [name for name in required if not row.get(name)]:
                raise ActivityError(f"{where}: {missing[0]} is empty.")
            yield where, row
    except csv.Error as error:
        raise ActivityError(f"{path.name}, row {number + 1}: {error}.") from error


def _find(folder: Path, stem: str) -> Path:
    found = [path for path in sorted(folder.glob("*")) if path.name.lower() in (f"{stem}.csv", f"{stem}.csv.gz")]
    if not found:
        raise ActivityError(f"{folder} has no {stem}.csv or {stem}.csv.gz.")
    return found[0]


def _text(path: Path) -> str:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            blocks = iter(partial(file.read, BLOCK), b"")  # One read of the limit would reserve that much memory.
            content = b"".join(islice(blocks, LARGEST_FILE // BLOCK + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise ActivityError(f"{path.name} cannot be read: {error}") from error
    if len(content) > LARGEST_FILE:
        raise ActivityError(f"{path.name} is larger than {LARGEST_FILE // 1024**3} GB.")
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    if content and (decoded.original_encoding not in ENCODINGS or decoded.contains_replacement_characters):
        raise ActivityError(f"{path.name} is not text. Save it as UTF-8 CSV.")
    return (decoded.unicode_markup or "").replace("\0", "")


def _header(lines: io.StringIO, name: str, required: tuple[str, ...]) -> tuple[int, str, list[str]]:
    """Read up to and including the header, which also shows the delimiter."""
    for number in range(1, HEADER_WITHIN_LINES + 1):
        line = lines.readline(10_000)
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            columns = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
            if set(required) <= set(columns):
                return number, delimiter, columns
    raise ActivityError(f"{name} has no header row with {' and '.join(required)}.")


def seconds_in(value: str, where: str) -> int | None:
    if not value:
        return None
    try:
        number = float(re.sub(r"[,'\s](?=\d{3}(\D|$))", "", value))
    except ValueError:
        return _date(value, where)
    if MILLISECONDS.start <= number < MILLISECONDS.stop:
        number /= 1000
    if "e" in value.lower() or not math.isfinite(number) or int(number) not in SECONDS:
        raise ActivityError(f"{where}: {value!r} is not a time in Unix seconds, written in full.")
    return int(number)


def _date(value: str, where: str) -> int:
    """A written date is in UTC unless it says otherwise, and must have only one meaning."""

    def zone(name: str | None, offset: int | None) -> int:
        if name and offset is None:
            raise ActivityError(f"{where}: the time zone {name} is ambiguous. Write it as an offset, such as -08:00.")
        return offset or 0

    parse = partial(dates.parse, GMT_OFFSET.sub(r"\1", value), tzinfos=zone)
    try:
        orders: tuple[bool, ...] = (False,) if re.match(r"\d{4}", value) else (False, True)
        if re.match(r"\d\d?\.\d\d?\.\d{4}", value):  # Wherever dates have dots, the day is first.
            orders = (True,)
        defaults = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
        meanings = {parse(default=default, dayfirst=order) for order in orders for default in defaults}
    except ActivityError:
        raise
    except (ValueError, ArithmeticError):
        raise ActivityError(f"{where}: {value!r} is neither Unix seconds nor a date.") from None
    if len(meanings) > 1:
        raise ActivityError(f"{where}: the date {value!r} is ambiguous. Write it as YYYY-MM-DD or as Unix seconds.")
    return int(meanings.pop().timestamp())
