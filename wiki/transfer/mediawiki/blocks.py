"""Wikitext's constructs that go by lines: tables, headings, lists, preformatted text and paragraphs."""

import re
from collections.abc import Iterator
from os.path import commonprefix

LISTS = {"*": ("ul", "li"), "#": ("ol", "li"), ":": ("dl", "dd"), ";": ("dl", "dt")}
DEEPEST_LIST = 20
HEADING = re.compile(r"(={1,6})(.+?)\1\s*")
BLOCK_TAG = re.compile(r"</?(?:table|t[rdh]|caption|div|center|blockquote|p|pre|h[1-6r]|[uod]l|li)\b", re.IGNORECASE)
SPAN = re.compile(r"""(?i)\b(colspan|rowspan)\s*=\s*["']?(\d{1,3})""")
QUOTES = re.compile(r"('{2,5})(?!')")


def to_html(text: str) -> str:
    """The text's links, templates and extensions must be HTML already, with no bar left in them."""
    html, open_lists = [], ""
    for line in _with_tables(map(_with_emphasis, text.split("\n"))):
        marks = line[: len(line) - len(line.lstrip("*#:;"))][:DEEPEST_LIST]
        html += _list_changes(open_lists, marks)
        open_lists, line = marks, line[len(marks) :]
        if marks.endswith(";"):
            html.append(re.sub(r" : |: (?![^<]*</x-verbatim>)", "</dt><dd>", line, count=1))
        elif marks or BLOCK_TAG.search(line):
            html.append(f"{line}\n")
        elif heading := HEADING.fullmatch(line):
            html.append(f"<h{len(heading[1])}>{heading[2].strip()}</h{len(heading[1])}>")
        elif line.startswith("----"):
            html.append(f"<hr>{line.lstrip('-')}")
        elif line.startswith(" ") and line.strip() and "<x-verbatim>" not in line:
            html.append(f"<pre>{line[1:]}</pre>")
        else:
            html.append(f"<p>{line}</p>" if line.strip() else "\n")
    joined = "".join(html + _list_changes(open_lists, ""))
    return joined.replace("</p><p>", " ").replace("</pre><pre>", "\n")


def _list_changes(before: str, after: str) -> list[str]:
    shared = len(commonprefix([before.replace(";", ":"), after.replace(";", ":")]))  # noqa: RUF071  Not paths.
    changes = ["</{1}></{0}>".format(*LISTS[mark]) for mark in reversed(before[shared:])]
    if after and shared == len(after):
        changes.append(f"</{LISTS[before[shared - 1]][1]}><{LISTS[after[-1]][1]}>")
    return changes + ["<{}><{}>".format(*LISTS[mark]) for mark in after[shared:]]


def _with_emphasis(line: str) -> str:
    """Two apostrophes toggle italics, three bold, and five both. The line's end closes them."""
    first, *rest = QUOTES.split(line)
    html, opened = [first], set[str]()
    for quotes, text in zip(rest[::2], rest[1::2], strict=True):
        opened ^= {2: {"i"}, 5: {"b", "i"}}.get(len(quotes), {"b"})
        styled, *cells = re.split(r"(\|\||!!)", text, maxsplit=1)
        for tag in sorted(opened):
            styled = f"<{tag}>{styled}</{tag}>"
        html += [styled, *cells]
    return "".join(html)


def _with_tables(lines: Iterator[str]) -> Iterator[str]:
    cells: list[str] = []  # For each open table, the tag of its open cell, if any.
    for line in lines:
        bare = line.strip()
        if bare.lstrip(": ").startswith("{|"):
            cells.append("")
            yield "<table><tr>"
        elif not cells or not bare.startswith(("|", "!")):
            yield line.lstrip(" ") if cells else line
        else:
            closing = f"</{cells[-1]}>" if cells[-1] else ""
            if bare.startswith("|}"):
                cells.pop()
                yield f"{closing}</tr></table>{bare[2:]}"
            elif bare.startswith("|-"):
                cells[-1] = ""
                yield f"{closing}</tr><tr>"
            elif bare.startswith("|+"):
                cells[-1] = ""
                yield f"{closing}</tr>{_cell('caption', bare[2:])}</caption><tr>"
            else:
                tag = cells[-1] = "th" if bare[0] == "!" else "td"
                parts = re.split(r"\|\||!!" if tag == "th" else r"\|\|", bare[1:])
                yield closing + f"</{tag}>".join(_cell(tag, part) for part in parts)
    yield "</tr></table>" * len(cells)


def _cell(tag: str, source: str) -> str:
    attributes, bar, content = source.partition("|")
    spans = "".join(f' {name.lower()}="{count}"' for name, count in SPAN.findall(attributes)) if bar else ""
    return f"<{tag}{spans}>{(content if bar else source).strip()}"
