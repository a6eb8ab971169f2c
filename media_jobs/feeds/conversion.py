"""From a publisher's HTML to the wiki's Markdown."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any
from urllib.parse import quote, urljoin

import nh3
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from wiki.markup.from_html import ToMarkdown
from wiki.markup.plain import words_of

LONGEST_HTML = 40_000
DEEPEST = 60  # Text that is nested deeper keeps only its words.
UNSHOWN = re.compile(
    r"""<img\b[^<>]*+>|(?<=["'(])data:[^"'<>)\s]{200,}+|<!--.*?(?:-->|\Z)"""
    r"|<(script|style|svg)(?=[\s>])[^<>]*+(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
INLINE = {"a", "b", "code", "del", "em", "i", "kbd", "s", "samp", "strong", "sub", "sup"}
BLOCKS = [
    *("article", "blockquote", "dd", "div", "dl", "dt", "figcaption", "hr", "li", "ol", "p", "pre", "table", "ul"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
]

# No pictures: showing one would tell its site who is reading.
_sanitiser = nh3.Cleaner(tags=nh3.ALLOWED_TAGS - {"img", "area"}, url_schemes={"http", "https", "mailto"})


def shortened(html: str) -> str:
    """What would never be shown does not count towards the limit."""
    return UNSHOWN.sub("", html)[:LONGEST_HTML]


def absolute(base: str, address: str) -> str:
    """Empty for an address that is missing or malformed."""
    try:
        return urljoin(base, address.strip()) if address else ""
    except ValueError:
        return ""


def to_markdown(html: str, base: str = "", page: str = "") -> str:
    """Relative links start from `base`, and links to a `#fragment` lead to `page`."""
    clean = _sanitiser.clean(html)
    if _depth(clean) > DEEPEST:
        return _escaped(words_of(clean))
    soup = BeautifulSoup(clean, "html.parser")
    for link in soup.find_all("a", href=True):
        address = str(link["href"])
        link["href"] = absolute(page if address.startswith("#") else base, address)
    _undo_layout_tables(soup)
    _free_blocks(soup)
    return _Converter().convert_soup(soup).strip().replace("\0", "")


def _depth(clean: str) -> int:
    steps = (-1 if closing else 1 for closing in re.findall(r"<(?!br>|col\b|hr\b|wbr>)(/?)[a-z]", clean))
    return max(accumulate(steps), default=0)


def _undo_layout_tables(soup: BeautifulSoup) -> None:
    """Markdown has no tables inside tables, with which newsletters are laid out. The outer cells become paragraphs."""
    for table in soup.find_all("table"):
        if table.find("table"):
            for part in table.select(":scope > * > tr, :scope > * > tr > *"):
                part.name = "div"
            table.name = "div"


def _free_blocks(soup: BeautifulSoup) -> None:
    """Markdown has no blocks inside links or emphasis. A link around blocks moves to their first words."""
    around = {id(tag): tag for block in soup.find_all(BLOCKS) for tag in block.parents if tag.name in INLINE}
    for tag in around.values():
        if tag.get("href") and (words := tag.find(string=re.compile(r"\S"))):
            words.wrap(soup.new_tag("a", href=str(tag["href"])))
        tag.name = "span"


def _enclosed(opening: str, text: str, closing: str) -> str:
    """Space at either end stays outside."""
    return f"{' ' * text[0].isspace()}{opening}{text.strip()}{closing}{' ' * text[-1].isspace()}"


def _as_html(name: str) -> Callable[..., str]:
    """Asterisks do not work beside punctuation or in unspaced scripts, and tags work anywhere."""

    def convert(self: MarkdownConverter, el: Any, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags or not text.strip():
            return text
        return _enclosed(f"<{name}>", text, f"</{name}>")

    return convert


class _Converter(ToMarkdown):
    convert_b = convert_strong = _as_html("strong")
    convert_i = convert_em = _as_html("em")
    convert_s = convert_del = _as_html("del")
    convert_sub = _as_html("sub")
    convert_sup = _as_html("sup")
    _code = _as_html("code")

    def escape(self, text: str, parent_tags: object) -> str:
        return _escaped(text.replace("\n", " "))

    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if not (el.get("href") and text.strip()) or "_noformat" in parent_tags:
            return text
        return _enclosed("[", text, f"]({quote(el['href'], safe='%/:?&=#+,;~!*@')})")

    def convert_br(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return "\n"
        if parent_tags & {"_inline", "_noformat"}:
            return " "
        return "<br>" if parent_tags & INLINE else "  \n"

    def convert_code(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else self._code(el, self.escape(text, parent_tags), parent_tags)

    convert_kbd = convert_samp = convert_code

    def convert_pre(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if parent_tags & {"_inline", "_noformat", "dt"} or not text.strip():
            return self.convert_code(el, text, parent_tags)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return "\n\n" + "\n".join([fence, text.strip("\n"), fence]) + "\n\n"

    def convert_dd(self, el: Any, text: str, parent_tags: set[str]) -> str:
        """The wiki's Markdown has no definition lists."""
        return f" {text.strip()} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"


def _escaped(text: str) -> str:
    """A publisher's words must not turn into the wiki's links, mentions, includes or mathematics."""
    return re.sub(
        r"([\\`*_{}\[\]<>#|$@~&=^]|!$|^\s*[-+]|(?<=\d)[.)](?= |$))", lambda m: f"{m[0][:-1]}\\{m[0][-1]}", text
    )
