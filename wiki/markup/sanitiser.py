"""The one gate for members' HTML, whichever dialect wrote it."""

import re
from collections import Counter
from functools import lru_cache
from urllib.parse import unquote

import nh3

from wiki.markup import styles
from wiki.markup.names import anchor_of

DEEPEST = 40
MOST_TAGS = 250_000  # What is past them is kept as plain text.
VOID = {"br", "hr", "img"}
TABLE_FRAME = {"table", "thead", "tbody", "tr"}
PARENTS = {
    **dict.fromkeys(("caption", "thead", "tbody"), frozenset({"table"})),
    **dict.fromkeys(("td", "th"), frozenset(TABLE_FRAME)),
    "tr": frozenset(TABLE_FRAME - {"tr"}),
}
TAGS = {
    *VOID,
    *PARENTS,
    *("a", "b", "code", "del", "em", "i", "ins", "kbd", "mark", "s", "small", "span", "strike", "strong"),
    *("sub", "sup", "tt", "u", "blockquote", "dd", "details", "div", "dl", "dt", "li", "ol", "p", "pre"),
    *("summary", "table", "ul", "h1", "h2", "h3", "h4", "h5", "h6"),
}
CELL_ATTRIBUTES = {"colspan", "rowspan", "scope"}
TAG = re.compile(r"(</?[a-zA-Z][a-zA-Z0-9]*+(?:\s[^<>]{0,4000}+|/)?>|<!--(?:[^<-]++|-(?!->))*+-->)")
# The cleaner takes quadratic time to write a long run of "&", so text goes through it in pieces, cut between entities.
PIECE_LENGTH = 4000
PIECE = re.compile(rf".{{1,{PIECE_LENGTH}}}[#\w;]{{0,40}}", re.DOTALL)
BREAK = "<tt></tt>"
NAME = re.compile(r"</?(\w*)")


@lru_cache(maxsize=512)
def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "class":
        return " ".join(filter(styles.is_allowed, value.split())) or None
    if name == "id":
        return anchor_of(value)
    if name == "href" and value.startswith("#"):
        return "#" + anchor_of(unquote(value[1:]))
    return value


_cleaner = nh3.Cleaner(
    tags=TAGS,
    attributes={
        "*": {"class", "id"},
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "width", "height"},
        "details": {"open"},
        "ol": {"start"},
        "td": CELL_ATTRIBUTES,
        "th": CELL_ATTRIBUTES,
    },
    attribute_filter=_attribute,
    link_rel="nofollow noopener noreferrer",
    url_schemes={"http", "https", "mailto"},
)


def clean(html: str) -> str:
    return _cleaner.clean(_well_formed(html)).replace(BREAK, "")


@lru_cache(maxsize=512)
def _read(tag: str) -> tuple[str, bool, str]:
    """A tag's name, whether it opens, and how to write it."""
    name = NAME.findall(tag)[0].lower()
    if name not in TAGS:
        return "", False, "" if tag.startswith("<!--") else "&lt;" + tag[1:]
    return name, tag[1] != "/", styles.as_classes(tag, name)


def _text(text: str) -> str:
    text = text.replace("<", "&lt;")
    return text if len(text) <= PIECE_LENGTH else BREAK.join(PIECE.findall(text))


def _well_formed(html: str) -> str:
    """Unknown tags become text, and the rest are balanced and at most `DEEPEST` deep.

    An HTML parser takes quadratic time to repair deep nesting, or content that strays between a table's cells.
    """
    parts = TAG.split(html, MOST_TAGS)
    parts[-1] = TAG.sub(" ", parts[-1])
    out, stack, too_deep = [_text(parts[0])], [""], Counter[str]()

    def close_until(names: frozenset[str] | tuple[str]) -> None:
        while stack[-1] not in names:
            out.append(f"</{stack.pop()}>")

    def write(content: str) -> None:
        if stack[-1] in TABLE_FRAME and content.strip():
            stack.append("td")
            out.append("<td>")
        out.append(content)

    for (name, opens, written), text in zip(map(_read, parts[1::2]), parts[2::2], strict=True):
        if not name or name in VOID:
            write(written)
        elif not opens:
            if too_deep and too_deep[name]:
                too_deep[name] -= 1
            elif stack[-1] == name:
                out.append(f"</{stack.pop()}>")
            elif name in stack:
                close_until((name,))
                out.append(f"</{stack.pop()}>")
        elif len(stack) > DEEPEST:
            too_deep[name] += 1
        elif name not in PARENTS:
            write(written)
            stack.append(name)
        elif "table" in stack:
            close_until(PARENTS[name])
            out.append(written)
            stack.append(name)
        if text:
            write(_text(text))
    return "".join(out)
