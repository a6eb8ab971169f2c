"""A text's blocks, as nodes.

A *leaf* is a block with no blocks in it, a table's row, or a callout's first line. Each has an `origin`: its place in
the list of originals. Every line of the text is in one original, or in the tail that follows the last.
"""

import re
from itertools import groupby
from typing import NamedTuple

from wiki.markup import references
from wiki.markup.editing import inlines
from wiki.markup.editing.syntax import Element, Json, Source, Unshowable
from wiki.markup.resolver import Resolver

DEEPEST = 20
MARKER = re.compile(r"([-*+]|\d++[.)])( {1,4}(?=\S))?")
FENCE = re.compile(r"`{3,}|~{3,}")


class Original(NamedTuple):
    gap: list[str]  # The blank lines before it.
    lines: list[str]


class Reading(NamedTuple):
    document: Json
    originals: list[Original]
    tail: list[str]


def read(text: str, resolver: Resolver) -> Reading:
    if references.RESERVED.search(text) or text.startswith("\ufeff") or "\r" in text:
        return Reading(_node("doc", [_node("source", _plain(text), origin=0)]), [Original([], text.split("\n"))], [])
    return Reader(Source(text), resolver).read()


def _node(kind: str, content: list[Json], **attributes: object) -> Json:
    return {"type": kind, "attrs": attributes, "content": content}


def _plain(text: str) -> list[Json]:
    return [{"type": "text", "text": text}] if text else []


class Reader:
    def __init__(self, source: Source, resolver: Resolver) -> None:
        self.source, self.inlines = source, inlines.Inlines(source, resolver)
        self.originals: list[Original] = []
        self.done = 0  # How many lines the originals have taken.

    def read(self) -> Reading:
        nodes = []
        for element in self.source.parse():
            lines = self.source.lines_of(element)
            nodes += self._unparsed(lines.start)
            originals, done = len(self.originals), self.done
            try:
                nodes.append(self._block(element, margin=0, depth=0))
            except (Unshowable, RecursionError):
                del self.originals[originals:]
                self.done = done
                nodes += self._unparsed(lines.stop)
        nodes += self._unparsed(len(self.source.lines))
        tail = self.source.lines[self.done :]
        return Reading(_node("doc", nodes or [_node("paragraph", [])]), self.originals, tail)

    def _unparsed(self, stop: int) -> list[Json]:
        """Make a block of source of whatever no leaf has taken before this line, such as definitions of links."""
        filled = [number for number in range(self.done, stop) if self.source.lines[number].strip()]
        if not filled:
            return []
        lines = range(filled[0], filled[-1] + 1)
        return [_node("source", _plain("\n".join(self.source.written(lines))), origin=self._take(lines))]

    def _take(self, lines: range) -> int:
        gap = self.source.lines[self.done : lines.start]
        if lines.start < self.done or any(line.replace(">", "").strip() for line in gap):
            raise Unshowable
        self.originals.append(Original(gap, self.source.written(lines)))
        self.done = lines.stop
        return len(self.originals) - 1

    def _leaf(self, kind: str, content: list[Json], lines: range, **attributes: object) -> Json:
        if self.source.has_container(lines):
            raise Unshowable
        return _node(kind, content, origin=self._take(lines), **attributes)

    def _block(self, element: Element, margin: int, depth: int) -> Json:
        """`margin` is the column at which the content of the enclosing block starts."""
        if depth > DEEPEST:
            raise Unshowable
        lines = self.source.lines_of(element)
        match element.name:
            case "Paragraph":
                return self._leaf("paragraph", self.inlines.nodes(element.children), lines)
            case "Heading":
                level = int(element.value["level"][1])
                return self._leaf("heading", self.inlines.nodes(element.children), lines, level=level)
            case "Rule":
                return self._leaf("horizontalRule", [], lines)
            case "CodeBlock":
                return self._code(element, lines)
            case "BlockQuote":
                return self._quote(element, lines, depth)
            case "List":
                return self._list(element, margin, depth)
            case "Table":
                return _node("table", [self._row(row, element.value) for row in element.children])
        raise Unshowable

    def _blocks(self, parent: Element, margin: int, depth: int) -> list[Json]:
        """In a tight list, an item's text is in no paragraph."""
        elements = []
        for is_text, run in groupby(parent.children, key=lambda child: child.name in inlines.NAMES):
            children = list(run)
            elements += (
                [Element("Paragraph", None, children[0].start, children[-1].end, children)] if is_text else children
            )
        return [self._block(element, margin, depth + 1) for element in elements]

    def _code(self, element: Element, lines: range) -> Json:
        code = self.source.restored("".join(child.value for child in element.children)).removesuffix("\n")
        if element.value == "Indented":
            return self._leaf("codeBlock", _plain(code), lines)
        fence = FENCE.match(self.source.opening(element)[1])
        if not fence or len(lines) == 1 or not self.source.lines[lines[-1]].strip("> \t").startswith(fence[0]):
            raise Unshowable
        language = self.source.restored(element.value["Fenced"])
        return self._leaf("codeBlock", _plain(code), lines, language=language, fence=fence[0])

    def _quote(self, element: Element, lines: range, depth: int) -> Json:
        column, opening = self.source.opening(element)
        callout = {"callout": element.value.lower(), "origin": self._take(lines[:1])} if element.value else {}
        content = self._blocks(element, column + (2 if opening.startswith("> ") else 1), depth)
        if not content:
            raise Unshowable
        if depth == 0:  # Its last lines may hold nothing but ">".
            self.originals[-1].lines.extend(self._blank_lines_until(lines.stop))
        return _node("blockquote", content, **callout)

    def _blank_lines_until(self, stop: int) -> list[str]:
        lines = self.source.lines[self.done : stop]
        if any(line.replace(">", "").strip() for line in lines):
            raise Unshowable
        self.done = max(self.done, stop)
        return lines

    def _list(self, element: Element, margin: int, depth: int) -> Json:
        identity = element.start
        items = [self._item(item, identity, margin, depth) for item in element.children]
        is_loose = any(child.name == "Paragraph" for item in element.children for child in item.children)
        if element.value is None:
            return _node("bulletList", items, identity=identity, loose=is_loose)
        return _node("orderedList", items, identity=identity, loose=is_loose, start=element.value)

    def _item(self, element: Element, identity: int, margin: int, depth: int) -> Json:
        column, opening = self.source.opening(element)
        if not (found := MARKER.match(opening)):
            raise Unshowable
        marker = " " * max(column - margin, 0) + found[1] + (found[2] or " ")
        content = self._blocks(element, margin + len(marker), depth)
        if not content:
            content = [self._leaf("paragraph", [], self.source.lines_of(element)[:1])]
        if content[0]["type"] != "paragraph":
            raise Unshowable
        first = element.children[0] if element.children else element
        box = first.children[0] if first.name == "Paragraph" and first.children else first
        checked = box.value if box.name == "TaskListMarker" else None
        return _node("listItem", content, marker=marker, list=identity, checked=checked)

    def _row(self, row: Element, alignments: tuple[str, ...]) -> Json:
        is_head = row.name == "TableHead"
        cells = [
            _node(
                "tableHeader" if is_head else "tableCell",
                [_node("paragraph", self.inlines.nodes(cell.children))],
                align=None if alignment == "None" else alignment.lower(),
            )
            for cell, alignment in zip(row.children, alignments, strict=True)
        ]
        first = self.source.lines_of(row).start
        return self._leaf("tableRow", cells, range(first, first + (2 if is_head else 1)))
