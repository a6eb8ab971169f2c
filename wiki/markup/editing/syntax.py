"""The parser's events as a tree, over a text from which links, embeds and containers have been lifted."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from wiki.markup import containers, markdown, references
from wiki.markup.references import MARK

Json = dict[str, Any]
TAB = 4
PLACEHOLDER = "<!---->"  # Stands for a container. To the parser, it is a block of HTML.


class Unshowable(Exception):
    """The editor could not give this back as it is, so it is kept as a block of source."""


@dataclass
class Element:
    name: str
    value: Any
    start: int  # In bytes.
    end: int
    children: list["Element"] = field(default_factory=list)


class Source:
    def __init__(self, text: str) -> None:
        text, self.lifted = references.lift(text, markdown.REFERENCE)
        self.lines = self._lift_containers(text.split("\n"))
        self._bytes = "\n".join(self.lines).encode()
        self._starts = list(accumulate((len(line.encode()) + 1 for line in self.lines), initial=0))

    def _lift_containers(self, lines: list[str]) -> list[str]:
        kept, done = [], 0
        self._placeholders: dict[int, list[str]] = {}
        for container in containers.find(lines):
            kept += lines[done : container.start]
            self._placeholders[len(kept)] = lines[container.start : container.stop]
            kept.append(container.indent + PLACEHOLDER)
            done = container.stop
        return kept + lines[done:]

    def parse(self) -> list[Element]:
        stack = [Element("Document", None, 0, 0)]
        for event, span in markdown.parser.events_with_range(self._bytes.decode()):
            name, value = _named(event)
            if name == "End":
                stack.pop()
                continue
            element = Element(*(_named(value) if name == "Start" else (name, value)), span["start"], span["end"])
            stack[-1].children.append(element)
            if name == "Start":
                stack.append(element)
        return stack[0].children

    def restored(self, text: str) -> str:
        """Put the links and embeds back."""
        return MARK.sub(self.reference, text)

    def reference(self, mark: re.Match[str]) -> str:
        if int(mark[1]) >= len(self.lifted):  # It was forged from entities.
            raise Unshowable
        return self.lifted[int(mark[1])]

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def written(self, lines: range) -> list[str]:
        """The lines as their author wrote them."""
        return [
            self.restored(line) for number in lines for line in self._placeholders.get(number, [self.lines[number]])
        ]

    def has_container(self, lines: range) -> bool:
        return any(number in self._placeholders for number in lines)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def start_of(self, element: Element) -> int:
        """Where the element's first character is. The parser may count the spaces and line break before it."""
        content = self._bytes[element.start : element.end]
        return element.end - len(content.lstrip()) if content.strip() else element.start

    def lines_of(self, element: Element) -> range:
        start = self.start_of(element)
        last = start + max(len(self._bytes[start : element.end].rstrip()) - 1, 0)
        return range(self.line_of(start), self.line_of(last) + 1)

    def opening(self, element: Element) -> tuple[int, str]:
        """The column at which the element starts, and the rest of that line, with tabs as spaces."""
        start = self.start_of(element)
        number = self.line_of(start)
        column = len(self.between(self._starts[number], start).expandtabs(TAB))
        return column, self.lines[number].expandtabs(TAB)[column:]


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
