"""Writes CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import re
from collections.abc import Iterable

from django.core.management.base import OutputWrapper

NUMBER = re.compile(r"[+-]?(\d++\.?\d*+|\.\d+)([eE][+-]?\d+)?")
# Where the separator is set to a semicolon or a tab, a cell also starts after one of those, quoted or not.
FORMULA = re.compile(r"""(?<![^;\t\r\n])(?=[ "]*+[=+\-@＝＋－＠])""")


def write_rows(output: OutputWrapper, rows: Iterable[Iterable[object]]) -> None:
    csv.writer(output, lineterminator="\n").writerows([_inert(str(cell)) for cell in row] for row in rows)


def _inert(cell: str) -> str:
    return cell if NUMBER.fullmatch(cell) else FORMULA.sub("'", cell)
