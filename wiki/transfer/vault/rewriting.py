"""Points a note's links and images at pages and resources. Code is left as it is."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import unescape
from pathlib import PurePosixPath
from typing import Any, NamedTuple, cast
from urllib.parse import unquote

import pyromark

from wiki.markup.references import EXTERNAL, embed_for
from wiki.resources.models import media_type_of
from wiki.transfer.naming import Titles, link
from wiki.transfer.vault.index import Index, is_note

SYNTAX = re.compile(
    rb"(?<!\\)(?P<embed>!?)\[\[(?P<wikilink>[^\[\]\n]{1,1000}+)\]\](?!\()"
    rb"|(?<!\\)(?P<shown>!?)\[(?P<words>[^\[\]\n]{0,500}+)\]\((?P<spaced>(?:[^()\n\0]|\([^()\n\0]*+\)){1,500}+)\)"
    rb"|(?P<img><img\s[^<>]{1,2000}+>)"
    rb"|(?P<anchor><a\s[^<>]{1,2000}+>)(?P<label>[^<>]{1,500}+)</a>"
    rb"|(?<!\S)#(?P<tag>[\w/\x80-\xff-]++)"
    rb"|(?<!\S)\^(?P<block>[A-Za-z0-9-]{1,100}+)(?=\r?\n|\Z)"
    rb"|(?<=> )\[!(?P<callout>\w{1,30}+)\][+-]?(?P<heading>[^\n\[`]{0,200}+)"
)
COMMENT = re.compile(rb"%%((?:[^%]++|%(?!%)){1,2000}+)%%")
HIGHLIGHT = re.compile(rb"(?<![=\w])==[^=\s][^=\n]{0,500}+(?<!\s)==(?!=)")
TAG = re.compile(r"(?=\d*[^\W\d]|\d+[/-])[\w/-]+")  # Not a bare number.
ATTRIBUTE = re.compile(r"""\s(src|alt|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|#|$", re.IGNORECASE)
IMAGE_OPTION = re.compile(r"\d+(x\d+)?|\w+=.*|frame")
ALERTS = ("note", "tip", "important", "warning", "caution")
OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_MATH
VERBATIM = {"Code", "InlineMath", "DisplayMath"}


class Edit(NamedTuple):
    start: int
    end: int
    text: str | None  # None protects the span.


class Habits(NamedTuple):
    label_first: bool = False  # GitHub has [[label|page]], and Obsidian [[page|label]].
    line_breaks: bool = False  # Whether a single newline is shown as one.
    marks: bool = False  # Whether %%comments%% and ==highlights== count.
    obsidian: bool = False  # Whether #tags and ^block-ids count.


@dataclass
class Rewriter:
    note: str
    index: Index
    titles: Titles
    habits: Habits
    complain: Callable[[str], None]
    used: dict[str, None] = field(default_factory=dict)  # The files that the note shows or links to.
    tags: list[str] = field(default_factory=list)

    def rewrite(self, text: str) -> str:
        source = text.encode(errors="replace")  # The parser counts in bytes.
        edits = list(self._markdown_edits(source.decode()))
        free = bytearray(source)
        for start, end, _text in edits:
            free[start:end] = b"\0" * (end - start)
        for found in list(COMMENT.finditer(free)) if self.habits.marks else ():
            hidden = re.sub(r"\n\s*\n", "\n", source[slice(*found.span(1))].decode()).replace("-->", "->")
            edits.append(Edit(*found.span(), f"<!--{hidden}-->"))
            free[slice(*found.span())] = bytes(found.end() - found.start())
        for start, end in (found.span() for found in HIGHLIGHT.finditer(free) if self.habits.marks):
            edits += [Edit(start, start + 2, "<mark>"), Edit(end - 2, end, "</mark>")]
        for found in SYNTAX.finditer(free):
            groups = {
                name: source[slice(*found.span(name))].decode() for name, value in found.groupdict().items() if value
            }
            edits.append(Edit(*found.span(), self._replacement(groups)))
        parts, done = [], 0
        for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if replacement is not None and start >= done:
                parts += [source[done:start].decode(), replacement]
                done = end
        return "".join(parts) + source[done:].decode()

    def _markdown_edits(self, text: str) -> Iterator[Edit]:
        opened: list[tuple[str, list[str]]] = []
        last_image, inner_end = -1, 0
        for event, span in pyromark.events_with_range(text, options=OPTIONS):
            ((kind, detail),) = cast(Any, event if isinstance(event, dict) else {"Text": " "}).items()  # A line break.
            tag = next(iter(detail)) if isinstance(detail, dict) else detail
            if opened and kind in ("Text", "Code"):
                opened[-1][1].append(detail)
            if event == "SoftBreak" and self.habits.line_breaks:
                yield Edit(span["start"], span["start"], "  ")
            elif kind in VERBATIM or (kind, tag) == ("Start", "CodeBlock"):
                yield Edit(span["start"], span["end"], None)
            elif kind == "Start" and tag in ("Link", "Image"):
                opened.append(("" if detail[tag]["link_type"] == "Email" else detail[tag]["dest_url"], []))
            elif kind == "End" and tag in ("Link", "Image"):
                address, label = opened.pop()
                new = self._address(address, "".join(label), embed=tag == "Image")
                if tag == "Image":
                    last_image = span["start"]
                    new = new.replace("((resource:", "((resource-nolink:") if new and opened else new
                if new and tag == "Link" and last_image > span["start"]:  # It cannot hold an image, so it follows it.
                    yield from (Edit(span["start"], span["start"] + 1, ""), Edit(inner_end, span["end"], f" {new}"))
                elif new:
                    yield Edit(span["start"], span["end"], new)
            inner_end = span["end"]

    def _replacement(self, found: dict[str, str]) -> str | None:
        if "wikilink" in found:
            return self._wikilink(found["wikilink"], embed="embed" in found)
        if "spaced" in found:  # Typora writes bare spaces in an address, which Markdown does not allow.
            address = re.sub(r' "[^"]*"$', "", found["spaced"])
            is_here = not ELSEWHERE.match(address) and self.index.find(unquote(address.partition("#")[0]), self.note)
            return self._address(address, found.get("words", ""), embed="shown" in found) if is_here else None
        if "img" in found:
            values = _attributes(found["img"])
            return self._address(values.get("src", ""), values.get("alt", ""), embed=True)
        if "anchor" in found:
            return self._address(_attributes(found["anchor"]).get("href", ""), found["label"], embed=False)
        if "tag" in found:
            self.tags += [tag[0]] if self.habits.obsidian and (tag := TAG.match(found["tag"])) else []
            return None
        if "block" in found:  # Obsidian's name for a paragraph, which it does not show.
            return f"<!--^{found['block']}-->" if self.habits.obsidian else None
        kind, heading = found["callout"], found.get("heading", "").strip()
        if kind.lower() in ALERTS:
            return f"[!{kind.upper()}]" + (f"\n> **{heading}**  " if heading else "")
        return f"[!NOTE]\n> **{heading or kind.capitalize()}**  "

    def _address(self, address: str, label: str, *, embed: bool) -> str | None:
        if ELSEWHERE.match(address):
            return None
        target, _hash, heading = address.partition("#")
        target = unquote(target.partition("?")[0])
        spellings = [target, address, target.rpartition("/wiki/")[2] if self.habits.label_first else target]
        if path := next(filter(None, (self.index.find(spelling, self.note) for spelling in spellings)), None):
            return self._reference(path, unquote(heading), label, embed=embed)
        self.complain(f"{address} is not in the folder")
        return link(PurePosixPath(target).stem, unquote(heading), label) if is_note(target) else None

    def _wikilink(self, inside: str, *, embed: bool) -> str | None:
        target, *rest = (part.strip() for part in inside.replace("\\|", "|").split("|"))
        label = rest[-1] if rest else ""
        if label and self.habits.label_first and not embed and not media_type_of(target).startswith("image/"):
            target, label = label, target
        if EXTERNAL.match(target):
            return f"[[{target}|{label}]]" if label else None
        path, heading = self._find(target)
        if not path and label and not embed and self.index.find(label, self.note) and self.habits.label_first:
            (path, heading), label = self._find(label), target
        if path:
            shown = embed or (self.habits.label_first and media_type_of(path).startswith("image/"))
            if shown and IMAGE_OPTION.fullmatch(label):
                label = next((option.removeprefix("alt=") for option in rest if option.startswith("alt=")), "")
            written = target.partition("#^")[0].rpartition("/")[2] if path in self.titles else ""
            written = written.replace("#", " › ") if heading else written
            return self._reference(path, heading, label or written, embed=shown)
        if embed:
            self.complain(f"{target} is not in the folder")
            return None
        return link(target.partition("#")[0].rpartition("/")[2], heading, label)

    def _find(self, target: str) -> tuple[str | None, str]:
        if whole := self.index.find(target, self.note):  # "C#" is a name.
            return whole, ""
        name, _hash, heading = target.partition("#")
        return self.index.find(name, self.note) if name else None, heading.rpartition("#")[2]

    def _reference(self, path: str, heading: str, label: str, *, embed: bool) -> str:
        if path in self.titles:
            if embed:
                self.complain(f"the embedded note {path} is now a link")
            return self.titles.link(path, heading, label)
        self.used[path] = None
        return embed_for(path, label or PurePosixPath(path).name, "" if embed else "link")


def _attributes(tag: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(value)) for name, *value in ATTRIBUTE.findall(tag)}
