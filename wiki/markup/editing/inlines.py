"""The text of one block, as nodes with marks."""

import re
from collections.abc import Iterator
from html import unescape

from wiki.markup import links, references
from wiki.markup.editing.syntax import Element, Json, Source, Unshowable
from wiki.markup.references import MARK
from wiki.markup.resolver import Resolver

STYLES = {"Emphasis": ("italic", 1), "Strong": ("bold", 2), "Strikethrough": ("strike", 2)}
VERBATIM = {"InlineHtml", "InlineMath", "DisplayMath", "FootnoteReference", "Image"}
NAMES = {*STYLES, *VERBATIM, "Text", "Code", "Link", "SoftBreak", "HardBreak", "TaskListMarker"}
PICTURE = re.compile(r'<img [^<>]*?\bsrc="([^"]*+)"')


class Inlines:
    def __init__(self, source: Source, resolver: Resolver) -> None:
        self.source = source
        self._references = {text: references.parse(text) for text in source.lifted}
        self._html_of = links.build(self._references, resolver)

    def nodes(self, elements: list[Element], marks: tuple[Json, ...] = ()) -> list[Json]:
        return [node for element in elements for node in self._nodes(element, marks)]

    def _nodes(self, element: Element, marks: tuple[Json, ...]) -> Iterator[Json]:
        match element.name:
            case "Text":
                yield from self._text(element.value, marks)
            case "Code":
                yield _text(self.source.restored(element.value), *marks, {"type": "code"})
            case "SoftBreak":
                yield _text(" ", *marks, {"type": "wrap"})
            case "HardBreak":
                sign = "\\" if self._written(element).startswith("\\") else "  "
                yield {"type": "hardBreak", "attrs": {"sign": sign}, "marks": marks}
            case "InlineHtml" if element.value == "<br>":
                yield {"type": "hardBreak", "attrs": {"sign": "<br>"}, "marks": marks}
            case "Link" if element.children and element.value["link_type"] not in ("Autolink", "Email"):
                yield from self._marked(element, marks, self._link(element, is_inner=bool(marks)))
            case name if name in STYLES:
                mark, length = STYLES[name]
                sign = self._written(element)[0] * length
                yield from self._marked(element, marks, {"type": mark, "attrs": {"sign": sign}})
            case "TaskListMarker":
                pass
            case _:
                yield _text(self._on_one_line(self._written(element)), *marks, {"type": "verbatim"})

    def _marked(self, element: Element, marks: tuple[Json, ...], mark: Json) -> list[Json]:
        if any(outer["type"] == mark["type"] for outer in marks):
            raise Unshowable
        return self.nodes(element.children, (*marks, mark))

    def _link(self, element: Element, is_inner: bool) -> Json:
        """A link to a definition elsewhere in the text keeps its `label`, and one inside emphasis stays inside."""
        href, title, label = (self.source.restored(element.value[key]) for key in ("dest_url", "title", "id"))
        return {"type": "link", "attrs": {"href": href, "title": title, "label": label, "isInner": is_inner}}

    def _text(self, text: str, marks: tuple[Json, ...]) -> Iterator[Json]:
        done = 0
        for mark in MARK.finditer(text):
            if mark.start() > done:
                yield _text(text[done : mark.start()], *marks)
            yield {"type": "reference", "attrs": self._reference(self.source.reference(mark)), "marks": marks}
            done = mark.end()
        if text[done:]:
            yield _text(text[done:], *marks)

    def _reference(self, markup: str) -> Json:
        reference, html = self._references[self._on_one_line(markup)], self._html_of(markup)
        is_link = isinstance(reference, references.Link)
        picture = PICTURE.search(html)
        return {
            "markup": markup,
            "label": reference.label if isinstance(reference, references.Link) else reference.description,
            "picture": unescape(picture[1]) if picture else "",
            "kind": "missing" if is_link and 'class="missing"' in html else "found",
        }

    def _written(self, element: Element) -> str:
        return self.source.restored(self.source.between(element.start, element.end))

    def _on_one_line(self, markup: str) -> str:
        if "\n" in markup:
            raise Unshowable
        return markup


def _text(text: str, *marks: Json) -> Json:
    return {"type": "text", "text": text, "marks": marks}
