"""Bar, line and point charts, drawn as SVG."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.translation import gettext as _

from wiki.markup.sheets import MOST_ROWS, Sheet, SheetError, split_titles

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 300, 60, 545, 14, 268
MOST_SERIES = 6
YEAR = re.compile(r"(19|20)\d\d")
MOST_LABELS = 8
NUMBER = r"[-+]?(?:(?:[1-9]\d{{0,2}}(?:{0}\d{{3}}){{1,5}}|\d{{1,18}})(?:{1}\d+)?|{1}\d+)(?:[eE][-+]?\d\d?)?"
WITH_POINT, WITH_COMMA = re.compile(NUMBER.format(",", r"\.")), re.compile(NUMBER.format(r"\.", ","))
UNITS = str.maketrans("−(", "--", "$€£¥%)'’ \xa0\u202f")
TOTALS = ("total", "totals", "sum")
NO_VALUE = ("", "-", "–", "—", "na", "n/a", "#n/a", "null", "nan", "none")

Values = list[float | None]


@dataclass
class Data:
    labels: list[str]
    series: list[tuple[str, Values]]


def from_points(points: Sequence[str]) -> Data:
    pairs = [point.strip("() ").partition(",") for point in points[: MOST_ROWS + 1] if point.startswith("(")]
    return Data([pair[0] for pair in pairs], [("", numbers([pair[2] for pair in pairs], ","))])


def from_sheet(sheet: Sheet, corners: Sequence[str]) -> Data:
    """Two ranges give x and y. With none, the first column is x and each column of numbers is a series."""
    if corners:
        xs, ys = (sheet.cells(*sheet.span(pair)) for pair in (corners[:2], corners[2:4]))
        rows = [list(pair) for pair in zip(*([c for row in part for c in row] for part in (xs, ys)), strict=False)]
    else:
        rows = split_titles(sheet.filled_rows())[1]
    width = min(max(map(len, rows), default=0), 4 * MOST_SERIES)
    rows = [row + [""] * (width - len(row)) for row in rows if any(row)]
    names = rows.pop(0) if _has_header(rows) else [""] * width
    if len(rows) > MOST_ROWS:
        raise SheetError(_("A chart holds at most %(count)s points.") % {"count": MOST_ROWS})
    while not corners and rows and (not any(rows[-1][1:]) or rows[-1][0].lower().rstrip(":") in TOTALS):
        rows.pop()  # A note or a total under the table.
    columns = [(names[c], [row[c] for row in rows]) for c in range(width)]
    labels = columns.pop(0)[1] if columns else []
    series = [(name, numbers(cells, sheet.separator)) for name, cells in columns if any(map(_is_number, cells))]
    return Data(labels, series[:MOST_SERIES])


def _has_header(rows: list[list[str]]) -> bool:
    """Words above a column of numbers, or years above numbers that are not years."""
    columns = list(zip(*rows[:10], strict=True))
    for top, *rest in columns:
        if top.lower() not in NO_VALUE and not _is_number(top) and any(map(_is_number, rest)):
            return True
    tops, below = [column[0] for column in columns[1:]], [cell for column in columns[1:] for cell in column[1:]]
    return bool(below) and all(map(YEAR.fullmatch, tops)) and not any(map(YEAR.fullmatch, below))


def _is_number(cell: str) -> bool:
    return any(spelling.fullmatch(cell.translate(UNITS)) for spelling in (WITH_POINT, WITH_COMMA))


def numbers(cells: list[str], separator: str) -> Values:
    """A column is read with a decimal point or with a decimal comma, whichever fits all of it."""
    bare = ["" if cell.strip().lower() in NO_VALUE else cell.translate(UNITS) for cell in cells]
    readings = [
        [float(cell.replace(thousands, "").replace(",", ".")) if cell else None for cell in bare]
        for spelling, thousands in ((WITH_POINT, ","), (WITH_COMMA, "."))
        if all(spelling.fullmatch(cell) for cell in bare if cell)
    ]
    if not readings:
        odd = next((cell for cell, kept in zip(cells, bare, strict=True) if kept and not _is_number(cell)), None)
        raise SheetError(_("“%(cell)s” is not a number.") % {"cell": odd} if odd else _("Decimal marks are mixed."))
    if separator != "," and readings[0] != readings[-1]:
        odd = next(cell for cell, a, b in zip(cells, readings[0], readings[-1], strict=True) if a != b)
        raise SheetError(_("“%(cell)s” could be a decimal or thousands. Save the file with commas.") % {"cell": odd})
    return readings[0]


def draw(kind: str, data: Data, description: str) -> str:
    values = [value for _name, column in data.series for value in column if value is not None]
    if not values:
        raise SheetError(_("There are no numbers to chart."))
    ticks = _ticks(min(0, *values), max(0, *values), whole=not any(value % 1 for value in values))

    def y_of(value: float) -> float:
        return BOTTOM - (value - ticks[0]) / (ticks[-1] - ticks[0]) * (BOTTOM - TOP)

    xs, shapes = _places(kind, data.labels), []
    for tick in ticks:
        shapes.append(f'<path class="grid" d="M{LEFT} {y_of(tick):.1f}H{RIGHT}"/>')
        shapes.append(f'<text x="{LEFT - 8}" y="{y_of(tick) + 4:.1f}" text-anchor="end">{tick:.7g}</text>')
    shapes += _labels(xs, data.labels)
    bar = (RIGHT - LEFT) / len(xs) * 0.7 / len(data.series)
    for number, (_name, column) in enumerate(data.series):
        points = [
            (x, y_of(v), f"{at}: {v:.12g}") for x, v, at in zip(xs, column, data.labels, strict=True) if v is not None
        ]
        shapes.append(f'<g class="series-{number}">')
        if kind == "linegraph":
            shapes.append(f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y, _tip in sorted(points))}"/>')
        for x, y, tip in points:
            if kind == "bargraph":
                left, top, height = x + bar * (number - len(data.series) / 2), min(y, y_of(0)), abs(y - y_of(0))
                box = f'x="{left:.1f}" y="{top:.1f}" width="{bar:.1f}" height="{height:.1f}"'
                shapes.append(f"<rect {box}><title>{escape(tip)}</title></rect>")
            else:
                shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4"><title>{escape(tip)}</title></circle>')
        shapes.append("</g>")
    keys = "".join(
        f'<span class="series-{n}">{escape(name)}</span>' for n, (name, _c) in enumerate(data.series) if name
    )
    svg = f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(description)}">{"".join(shapes)}</svg>'
    return f'<figure class="chart">{svg}<figcaption>{escape(description)}{keys}</figcaption></figure>'


def _ticks(low: float, high: float, *, whole: bool) -> list[float]:
    """About five round values that span the range."""
    rough = max((high - low) / 5 if high - low > 1e-100 else 0.2, 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _places(kind: str, labels: list[str]) -> list[float]:
    """Place the labels evenly, unless the chart has lines or points and its labels are numbers."""
    shares = [(place + 0.5) / len(labels) for place in range(len(labels))]
    if kind != "bargraph" and all(re.fullmatch(r"-?\d{1,18}([.,]\d+)?", label) for label in labels):
        xs = [float(label.replace(",", ".")) for label in labels]
        if (low := min(xs)) < (high := max(xs)):
            shares = [0.04 + 0.92 * (x - low) / (high - low) for x in xs]
    return [LEFT + share * (RIGHT - LEFT) for share in shares]


def _labels(xs: list[float], labels: list[str]) -> Iterator[str]:
    room, free_from = (RIGHT - LEFT) / min(len(xs), MOST_LABELS), 0.0
    letters = int(room / 7)
    for x, label in sorted(zip(xs, labels, strict=True)):
        if x >= free_from:
            free_from, short = x + room * 0.9, label if len(label) <= letters else label[: letters - 1] + "…"
            yield f'<text x="{x:.1f}" y="{BOTTOM + 20}" text-anchor="middle">{escape(short)}</text>'
