"""HTML from Word, Google Docs or a web page, as Markdown."""

import re
from typing import Any

from bs4 import BeautifulSoup, Comment, Declaration, Tag

from wiki.markup.from_html import ToMarkdown

UNSEEN = ["head", "style", "script", "noscript", "template", "svg", "button", "xml"]
WORD_ITEM = re.compile(r"mso-list:\s*l\d+\s+level(\d)", re.IGNORECASE)
WORD_MARKER = re.compile(r"mso-list:\s*ignore", re.IGNORECASE)
NUMBERED = re.compile(r"\(?\w+[.)]")
LOOKS = {
    "strong": re.compile(r"font-weight:\s*(bold|[6-9]00)"),
    "em": re.compile(r"font-style:\s*italic"),
    "del": re.compile(r"text-decoration[\w-]*:[^;]*line-through"),
}
PLAIN_WEIGHT = re.compile(r"font-weight:\s*(normal|400)")
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
LANGUAGE = re.compile(r"(?:language|lang|highlight-source)-([\w+#-]+)")
CODE_OR_GAP = re.compile(r"(```.*?```)|\n(?:[ \xa0]*+\n)++", re.DOTALL)
LINKABLE = ("http://", "https://", "mailto:")


class Converter(ToMarkdown):
    def convert_img(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """`data-markup` embeds a picture that has been uploaded. One that cannot be had leaves its description."""
        if markup := element.get("data-markup"):
            return str(markup)
        source, description = (
            str(element.get("src", "")),
            " ".join(re.sub(r"[\[\]]", "", str(element.get("alt", ""))).split()),
        )
        return f"![{description}](<{source}>)" if source.startswith(LINKABLE) else description

    def convert_input(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        if element.get("type") != "checkbox" or "li" not in parent_tags:
            return ""
        return "[x] " if element.has_attr("checked") else "[ ] "

    def escape(self, text: str, parent_tags: Any) -> str:
        text = re.sub(r"[\\`*\[<$~|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
        return re.sub(r"^(\s*\d*)((?<=\d)[.)]|(?<!\d)(?:[-+>]|#+))(?=\s)", r"\1\\\2", text)


def to_markdown(html: str) -> str:
    soup = BeautifulSoup(html, "lxml")
    for unseen in [*soup(UNSEEN), *soup.find_all(string=lambda text: isinstance(text, Comment | Declaration))]:
        unseen.extract()
    _gather_word_lists(soup)
    _name_looks(soup)
    _tidy_lists(soup)
    for link in soup("a"):
        if not str(link.get("href", "")).startswith(LINKABLE):
            link.unwrap()
    converter = Converter(heading_style="atx", table_infer_header=True, code_language_callback=_language)
    return CODE_OR_GAP.sub(lambda found: found[1] or "\n\n", converter.convert_soup(soup)).strip()


def _language(block: Tag) -> str:
    classes = (tag.get("class") for tag in (block, block.code, block.parent) if tag)
    found = LANGUAGE.search(str(list(classes)))
    return found[1] if found else ""


def _gather_word_lists(soup: BeautifulSoup) -> None:
    """Word writes a list as paragraphs, each with its level in its style and its marker as text."""
    open_lists: list[Tag] = []
    for paragraph in soup("p", style=WORD_ITEM):
        level = max(int(WORD_ITEM.findall(str(paragraph["style"]))[0]), 1)
        marker = paragraph.find(style=WORD_MARKER)
        kind = "ol" if marker and NUMBERED.match(marker.extract().get_text().strip()) else "ul"
        follows = open_lists and paragraph.find_previous_sibling() is open_lists[0]
        open_lists = open_lists[:level] if follows else []
        if len(open_lists) == level and open_lists[-1].name != kind:
            open_lists.pop()
        if len(open_lists) < level:
            new = soup.new_tag(kind)
            if open_lists:
                open_lists[-1].append(new)
            else:
                paragraph.insert_before(new)
            open_lists.append(new)
        paragraph.name = "li"
        open_lists[-1].append(paragraph.extract())


def _name_looks(soup: BeautifulSoup) -> None:
    """Google Docs says bold and italic with styles, and wraps all in a `b` that is not bold."""
    for wrapper in soup("b", style=PLAIN_WEIGHT):
        wrapper.unwrap()
    for title in soup("p", class_="MsoTitle"):
        title.name = "h1"
    for name, look in LOOKS.items():
        for span in soup("span", style=look):
            if not span.find_parent([name, "b", "i", "th", "pre", *HEADINGS]):
                span.wrap(soup.new_tag(name))


def _tidy_lists(soup: BeautifulSoup) -> None:
    """Put a nested list inside the item that it follows, and keep items of one paragraph tight."""
    for nested in soup.select("li ~ ul, li ~ ol"):
        if item := nested.find_previous_sibling("li"):
            item.append(nested.extract())
    for paragraph in soup.select("li > p:only-of-type"):
        paragraph.unwrap()
