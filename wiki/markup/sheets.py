"""CSV files, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from string import ascii_uppercase

from django.utils.translation import gettext as _

MOST_ROWS = 1000
MOST_COLUMNS = 52
CELL_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,5})")
COLUMNS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]
SEPARATORS = "\t;,|"


class SheetError(ValueError):
    """Says, for the reader, why a sheet or chart cannot be shown."""


@dataclass
class Sheet:
    rows: list[list[str]]
    separator: str

    def filled_rows(self) -> list[list[str]]:
        return [row for row in self.rows if any(row)]

    def span(self, corners: Sequence[str]) -> tuple[range, range]:
        """The rows and columns between two cells such as B2 and C3, as far as the sheet reaches."""
        named = [found for corner in corners if (found := CELL_NAME.fullmatch(corner.strip().upper()))]
        if len(named) != 2:
            raise SheetError(_("Name a range by two cells, such as B2#C3."))
        top, bottom = sorted(int(cell[2]) for cell in named)
        left, right = sorted(COLUMNS.index(cell[1]) for cell in named)
        rows = range(top - 1, min(bottom, len(self.rows)))
        return rows[:MOST_ROWS], range(left, right + 1)[:MOST_COLUMNS]

    def cells(self, rows: range, columns: range) -> list[list[str]]:
        return [[self.rows[r][c] if c < len(self.rows[r]) else "" for c in columns] for r in rows]


def decode(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    return (text or "").replace("\0", "")


def read(content: bytes) -> Sheet:
    text = decode(content)
    if declared := re.match(r"sep=([\t;,|])\r?\n", text):  # Excel's hint.
        separator, text = declared[1], text[declared.end() :]
    try:
        separator = separator if declared else max(SEPARATORS, key=lambda mark: _regularity(text[:20_000], mark))
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return Sheet([[cell.strip() for cell in row] for row in rows], separator)
    except csv.Error as error:
        raise SheetError(_("This is not a CSV file.")) from error


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows split into the commonest number of cells. `csv.Sniffer` fails on a title row."""
    rows = islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator), 50)
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, widths), default=0)


def table(sheet: Sheet, caption: str, corners: Sequence[str] = (), *, labelled: bool = False) -> str:
    """A range, perhaps labelled with its rows and columns, or else the whole sheet under its header."""
    if corners:
        rows, columns = sheet.span(corners)
        cells = sheet.cells(rows, columns)
        head = _row("th", ["#", *(COLUMNS[column] for column in columns)]) if labelled else ""
        body = [_row("td", row, f"<th>{r + 1}</th>" * labelled) for r, row in zip(rows, cells, strict=True)]
    else:
        titles, filled = split_titles(sheet.filled_rows())
        head, body = "".join(_row("th", row) for row in filled[:1]), [_row("td", row) for row in filled[1:MOST_ROWS]]
        caption = " · ".join(filter(None, [caption, *titles]))
        if len(filled) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in filled):
            caption += " · " + _("Only a part is shown")
    return f'<table class="sheet" tabindex="0"><caption>{escape(caption)}</caption>{head}{"".join(body)}</table>'


def split_titles(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Lone cells in the first column, above the first row that has others, are titles."""
    first = next((place for place, row in enumerate(rows[:10]) if any(row[1:])), 0)
    return [row[0] for row in rows[:first]], rows[first:]


def _row(tag: str, cells: list[str], label: str = "") -> str:
    return f"<tr>{label}{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells[:MOST_COLUMNS])}</tr>"
