"""Lines to paragraphs, headings, lists and tables. Here `<` always starts a tag; the text's own are escaped."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from os.path import commonprefix
from urllib.parse import quote

DEEPEST = 12
LINE = re.compile(
    r"""(?P<blank>\s*+$)
    | (?P<html>\ufdd5|\ufdd4[0-9]+\ufdd3\s*+$)
    | (?P<heading>=++[^=].*+(?<==))
    | (?P<rule>(?:-{4,}+|\.{4}+)$)
    | (?P<list>[*\#])
    | (?P<terms>;)
    | (?P<indented>:++\ )
    | (?P<preformatted>[ \t])
    """,
    re.VERBOSE,
)
TABLE_EDGE = re.compile(r"^[ \t]*+(\{\|.*|\|\})", re.MULTILINE)
ATTRIBUTES = (
    r"""(?:\s*+(?:align|valign|colspan|rowspan|scope|style|class|id|width)=(?:"[^"<>|]*+"|'[^'<>|]*+'|\w++))++"""
)
CELL = re.compile(rf"(\|\|?|!!|^!)(?:({ATTRIBUTES})\s*+\|(?!\|))?")
EMPHASIS = [
    (re.compile(rf"{marks}((?:[^'\n]++|\n(?!\n)|'(?!{marks[1:]}))++){marks}"), tags)
    for marks, tags in (("'''''", ("strong", "em")), ("'''", ("strong",)), ("''", ("em",)))
]
EXTERNAL_LINK = re.compile(r"\[((?:https?://|mailto:)[^\s\[\]<]++)\s*+([^\[\]]*+)\]", re.IGNORECASE)


def apart(html: str) -> str:
    """Block-level HTML on a line of its own, which no paragraph will wrap."""
    return f"\n\ufdd5{html}\n"


def link(url: str, label: str) -> str:
    return f'<a href="{quote(url, safe="%/:?#@&=+$,;~()*")}">{label or url}</a>'


def inline(text: str) -> str:
    if "[" in text:
        text = EXTERNAL_LINK.sub(lambda found: link(found[1], found[2]), text)
    for pattern, tags in EMPHASIS if "''" in text else ():
        text = pattern.sub("".join(f"<{tag}>" for tag in tags) + r"\1" + "".join(f"</{t}>" for t in tags[::-1]), text)
    return text


def to_html(text: str) -> str:
    """Tables are turned first, the innermost before the one that holds it."""
    open_tables: list[tuple[str, list[str]]] = [("", [])]
    for place, piece in enumerate(TABLE_EDGE.split(text)):
        if place % 2 and piece != "|}" and len(open_tables) <= DEEPEST:
            open_tables.append((piece[2:], []))
        elif place % 2 and piece == "|}" and len(open_tables) > 1:
            _close_table(open_tables)
        else:
            open_tables[-1][1].append(piece)
    while len(open_tables) > 1:
        _close_table(open_tables)
    return _blocks("".join(open_tables[0][1]))


def _close_table(open_tables: list[tuple[str, list[str]]]) -> None:
    attributes, pieces = open_tables.pop()
    known = re.match(ATTRIBUTES, attributes)
    rows = "".join(_rows("".join(pieces))).replace("<tr></tr>", "")
    open_tables[-1][1].append(apart(f"<table {known[0] if known else ''}>{rows}</table>".replace("\n", "&#10;")))


def _rows(text: str) -> Iterator[str]:
    yield "<tr>"
    for entry in re.split(r"\n(?=[|!])", text):
        if entry.startswith("|+"):
            yield f"</tr><caption>{inline(entry[2:].strip())}</caption><tr>"
        elif re.match(r"\|-++(?![\d.])", entry):
            yield "</tr><tr>"
        elif entry.strip():
            line, _, below = (entry if entry[0] in "|!" else f"|{entry}").partition("\n")
            parts = CELL.split(line if line[0] == "!" else line.replace("!!", "!&#33;"))
            contents = [inline(content.strip()) for content in parts[3::3]]
            contents[-1] += f" {_blocks(below)}" if below.strip() else ""
            for bar, attributes, content in zip(parts[1::3], parts[2::3], contents, strict=True):
                tag = "th" if bar[0] == "!" else "td"
                yield f"<{tag} {attributes}>{content}</{tag}>" if attributes else f"<{tag}>{content}</{tag}>"
    yield "</tr>"


def _blocks(text: str) -> str:
    runs = groupby(_entries(text), key=lambda entry: entry[0])
    return "\n".join(BUILDERS[kind]([" ".join(lines) for _, lines in run]) for kind, run in runs if kind != "blank")


def _entries(text: str) -> list[tuple[str, list[str]]]:
    """Each line with its kind. Plain lines run on from the item or paragraph above them."""
    entries: list[tuple[str, list[str]]] = [("blank", [])]
    for line in map(str.rstrip, text.split("\n")):
        found = LINE.match(line)
        kind = str(found.lastgroup) if found else "paragraph"
        if kind == "paragraph" and entries[-1][0] in ("paragraph", "list", "terms", "indented"):
            entries[-1][1].append(line)
        else:
            entries.append((kind, [line]))
    return entries


def _heading(line: str) -> str:
    level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")), 6)
    return f"<h{level}>{inline(line[level:-level].strip())}</h{level}>"


def _indented(line: str) -> str:
    colons, _, text = line.partition(" ")
    return f'<p class="indent-{min(len(colons), 5)}">{inline(text)}</p>'


def _term(line: str) -> str:
    term, _, meaning = line[1:].partition(": " if ": " in line else ":")
    return f"<dt>{inline(term.strip())}</dt><dd>{inline(meaning.strip())}</dd>"


def _list(lines: list[str]) -> str:
    html, before = [], ""
    for line in [*lines, ""]:
        text = line.lstrip("*#")
        marks = line[: min(len(line) - len(text), DEEPEST)]
        kept = len(marks) if marks == before else len(commonprefix([marks, before]))  # noqa: RUF071
        html += ["</li></ul>" if mark == "*" else "</li></ol>" for mark in before[kept:][::-1]]
        html += ["<ul><li>" if mark == "*" else "<ol><li>" for mark in marks[kept:]] or ["</li><li>" * bool(marks)]
        html.append(inline(text.strip()))
        before = marks
    return "".join(html)


BUILDERS: dict[str, Callable[[list[str]], str]] = {
    "html": lambda lines: "".join(lines).replace("\ufdd5", ""),
    "heading": lambda lines: "\n".join(map(_heading, lines)),
    "rule": lambda lines: "<hr>" * len(lines),
    "list": _list,
    "terms": lambda lines: f"<dl>{''.join(map(_term, lines))}</dl>",
    "indented": lambda lines: "\n".join(map(_indented, lines)),
    "preformatted": lambda lines: "<pre>" + inline("\n".join(line[1:] for line in lines)) + "</pre>",
    "paragraph": lambda lines: f"<p>{inline(lines[0])}</p>",
}
