"""Blocks from other Markdown programs: MkDocs' `!!! note`, `??? note` and `=== "Tab"`, Docusaurus' `:::tip`, and `$$`.

They are found by their lines, and rewritten as Markdown that the parser knows.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

DEEPEST = 8
MKDOCS = re.compile(r'( *+)(!!!|\?\?\?\+?|===[+!]{0,2}) ++(?=\S)(?:([\w-]++)[\w -]*+)?(?:"(.*)")?\s*+$')
DOCUSAURUS = re.compile(r"( *+)(:{3,}+) ?([a-zA-Z]++)(?:\[(.*)\]| ++(.*))?\s*+$")
FORMULA = re.compile(r"([ >]*+)\$\$(?!.*\$\$)")
FENCE = re.compile(r"[\s>]*+(?:(?:[-*+]|\d++[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)")
LIST_ITEM = re.compile(r" {0,3}(?:[-*+]|\d++[.)])\s")
COMMENT = re.compile(r"(?<!\\)%.*")
# The names that those programs have, by the GitHub alert that looks most like them. Any other is a note.
ALERTS = {
    "tip": ("tip", "hint", "success", "check", "done"),
    "important": ("important", "question", "help", "faq", "example"),
    "warning": ("warning", "attention"),
    "caution": ("caution", "danger", "error", "failure", "fail", "missing", "bug"),
}


class Container(NamedTuple):
    start: int  # Its lines.
    stop: int
    indent: str
    sign: str  # What it opens with.
    kind: str = ""
    title: str | None = None
    body: tuple[str, ...] = ()

    @property
    def is_tab(self) -> bool:
        return self.sign.startswith("===")


def may_have_any(text: str) -> bool:
    return any(sign in text for sign in ("!!!", "???", '=== "', "===+", "===!", ":::", "$$"))


def find(lines: list[str]) -> Iterator[Container]:
    """Yield the outermost containers, but none that is only shown as code."""
    place, is_in_list = 0, False
    while place < len(lines):
        line = lines[place]
        if line[:1].strip():
            is_in_list = bool(LIST_ITEM.match(line))
        if line.startswith("    ") and not is_in_list:
            place += 1
        elif found := _mkdocs(lines, place) or _docusaurus(lines, place) or _formula(lines, place):
            yield found
            place = found.stop
        else:
            place = _past_code(lines, place)


def _past_code(lines: list[str], start: int) -> int:
    """The number of the next line, or of the one after the fenced code that starts here."""
    if not (fence := FENCE.match(lines[start])):
        return start + 1
    for place in range(start + 1, len(lines)):
        bare = lines[place].strip(" \t>")
        if bare.startswith(fence[1]) and not bare.strip(fence[1][0]):
            return place + 1
    return len(lines)


def _mkdocs(lines: list[str], start: int) -> Container | None:
    """Its body is the lines that are indented under it."""
    opening = MKDOCS.match(lines[start])
    if not opening or (opening[2].startswith("===") and opening[4] is None):
        return None
    margin, stop = opening[1] + "    ", start + 1
    for place in range(start + 1, len(lines)):
        if lines[place].expandtabs(4).startswith(margin) and lines[place].strip():
            stop = place + 1
        elif lines[place].strip():
            break
    body = tuple(line.expandtabs(4).removeprefix(margin) for line in lines[start + 1 : stop])
    return Container(start, stop, opening[1], opening[2], opening[3] or "", opening[4], body)


def _docusaurus(lines: list[str], start: int) -> Container | None:
    """Its body runs to a line of as many colons, or else to the end."""
    if not (opening := DOCUSAURUS.match(lines[start])):
        return None
    end = start + 1
    while end < len(lines) and lines[end].strip() != opening[2]:
        end = _past_code(lines, end)
    body = tuple(line.removeprefix(opening[1]) for line in lines[start + 1 : end])
    title = opening[4] or opening[5] or None
    return Container(start, min(end + 1, len(lines)), opening[1], opening[2], opening[3], title, body)


def _formula(lines: list[str], start: int) -> Container | None:
    if not (opening := FORMULA.match(lines[start])):
        return None
    end = start + 1
    while end < len(lines) and lines[end].strip() and "$$" not in lines[end]:
        end += 1
    if end == len(lines) or not lines[end].rstrip().endswith("$$"):
        return None
    body = tuple(line.removeprefix(opening[1]) for line in lines[start : end + 1])
    return Container(start, end + 1, opening[1], "$$", body=body)


def expand(text: str) -> str:
    return "\n".join(_expanded(text.split("\n"), DEEPEST)) if may_have_any(text) else text


def _expanded(lines: list[str], levels: int) -> list[str]:
    written: list[str] = []
    done, last = 0, None
    for container in find(lines) if levels else ():
        between = lines[done : container.start]
        own = _lines_of(container, levels - 1)
        if container.is_tab and last and last.is_tab and "!" not in container.sign and not "".join(between).strip():
            del written[-2:]  # The two share one group of tabs.
            own = own[2:]
        written += between + [container.indent + line for line in own]
        done, last = container.stop, container
    return written + lines[done:]


def _lines_of(container: Container, levels: int) -> list[str]:
    if container.sign == "$$":  # On one line, none of it can be taken for a list or a heading.
        return [" ".join(COMMENT.sub("", line).strip() for line in container.body)]
    body = ["", *_expanded(list(container.body), levels), ""]
    title = container.kind.capitalize() if container.title is None else container.title
    summary = ["<summary>", "", title, "", "</summary>"]
    if container.is_tab:
        return ["", '<div class="tabbed">', "<details open>", *summary, *body, "</details>", "</div>", ""]
    alert = next((alert for alert, kinds in ALERTS.items() if container.kind.lower() in kinds), "note")
    if container.sign.startswith("???"):
        state = " open" if container.sign.endswith("+") else ""
        return ["", f'<details class="markdown-alert-{alert}"{state}>', *summary, *body, "</details>", ""]
    heading = ['<div class="alert-title">', "", title, "", "</div>"] if title else []
    return ["", f'<blockquote class="markdown-alert-{alert}">', *heading, *body, "</blockquote>", ""]
