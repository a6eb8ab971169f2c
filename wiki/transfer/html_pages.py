"""Turns a page's HTML into Markdown, for the importers whose source is HTML or becomes it.

A reader first puts `<x-verbatim>` around finished markup such as a link, and `data-callout` on a quotation.
"""

import re
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag

from wiki.markup.from_html import ToMarkdown

NOT_IN_A_PIPE_TABLE = ["table", "ul", "ol", "dl", "pre", "blockquote", "caption", "h1", "h2", "h3", "h4", "hr"]
SPANS = ("colspan", "rowspan")
# Where these stand, Markdown would not take them for text.
SIGNIFICANT = re.compile(
    r"\A\(|[\\`*$<\[\]|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-](?=[\s#=-]|$)|(?<=^\d)[.)](?= )"
)


def verbatim(markup: str) -> str:
    return f"<x-verbatim>{escape(markup)}</x-verbatim>"


def verbatim_tag(markup: str) -> Tag:
    tag = Tag(name="x-verbatim")
    tag.string = markup
    return tag


def to_markdown(html: str | Tag) -> str:
    soup = BeautifulSoup(html, "lxml") if isinstance(html, str) else html
    markdown = _PageConverter(heading_style="ATX", table_infer_header=False).convert_soup(soup)
    markdown = markdown.replace("]]((resource", "]] ((resource")  # Or it would be read as "[label](address)".
    return markdown.strip() + "\n" if markdown.strip() else ""


class _PageConverter(ToMarkdown):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return text if "x-verbatim" in parent_tags else SIGNIFICANT.sub(r"\\\g<0>", text)

    def convert_blockquote(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        if kind := element.get("data-callout"):
            text = f"[!{kind}]\n{text.strip()}"
        return super().convert_blockquote(element, text, parent_tags)  # type: ignore[misc]

    def convert_pre(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        code = element.get_text().strip("\n")
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
        return f"\n\n{fence}{element.get('data-language', '')}\n{code}\n{fence}\n\n" if code.strip() else ""

    def convert_br(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return "<br>" if parent_tags & {"td", "th", "_inline"} else "  \n"

    def convert_dd(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return self.convert_blockquote(element, text, parent_tags)

    def convert_dt(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n**{text.strip().strip('*')}**\n\n" if text.strip() else ""

    def _kept_as_html(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<{element.name}>{text}</{element.name}>" if text.strip() and "_noformat" not in parent_tags else text

    convert_u = convert_sub = convert_sup = convert_mark = _kept_as_html

    def _emphasis(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown's marks count only beside letters, and within one paragraph."""
        core, mark = text.strip(), "*" if element.name in ("i", "em") else "**"
        if not core or "_noformat" in parent_tags or "\n\n" in core:
            return text
        if not (core[0].isalnum() and core[-1].isalnum()) and not _stands_apart(element, text):
            return text.replace(core, f"<{element.name}>{core}</{element.name}>", 1)
        return text.replace(core, f"{mark}{core}{mark}", 1)

    convert_b = convert_strong = convert_i = convert_em = _emphasis

    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> Any:
        if node.name == "table":
            return self._table(node)
        return super().process_tag(node, parent_tags)  # type: ignore[misc]

    def _table(self, table: Tag) -> str:
        own_rows = (row for row in table.find_all("tr") if row.find_parent("table") is table)
        rows = [cells for row in own_rows if (cells := row.find_all(["td", "th"], recursive=False))]
        is_spanned = any(cell.get(span, "1") != "1" for row in rows for cell in row for span in SPANS)
        if not rows:
            return self._blocks(table)
        if is_spanned or table.find(NOT_IN_A_PIPE_TABLE) or any(cell.name != "th" for cell in rows[0]):
            caption = table.find("caption", recursive=False)
            lines = ["<tr>" + "".join(map(self._html_cell, row)) + "</tr>" for row in rows]
            return "\n".join(["\n\n<table>", *([self._html_cell(caption)] if caption else []), *lines, "</table>\n\n"])
        width = max(map(len, rows))
        texts = [[re.sub(r"\s*\n\s*", "<br>", self._blocks(cell).strip()) for cell in row] for row in rows]
        texts.insert(1, ["---"] * width)
        return "\n\n" + "".join(f"| {' | '.join(row + [''] * (width - len(row)))} |\n" for row in texts) + "\n"

    def _html_cell(self, cell: Tag) -> str:
        """Between blank lines, Markdown works inside HTML."""
        spans = "".join(f' {span}="{cell[span]}"' for span in SPANS if str(cell.get(span, "")).isdecimal())
        text = self._blocks(cell).strip()
        inside = text if re.fullmatch(r"[^\\*_`\[<\n]*", text) else f"\n\n{text}\n\n"
        return f"<{cell.name}{spans}>{inside}</{cell.name}>"

    def _blocks(self, element: Tag) -> str:
        """Convert an element's contents as if they stood by themselves."""
        holder = Tag(name="div")
        holder.extend(list(element.children))
        return self.process_tag(holder, set())


def _stands_apart(element: Tag, text: str) -> bool:
    before, after = (
        sibling.get_text() if sibling else "" for sibling in (element.previous_sibling, element.next_sibling)
    )
    is_free_before = text[0].isspace() or not before or before[-1].isspace()
    return is_free_before and (text[-1].isspace() or not after or after[0].isspace())
