from textwrap import indent

from bs4 import Tag
from markdownify import MarkdownConverter


class ToMarkdown(MarkdownConverter):
    def convert_li(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown does the counting. The library would count each item's forerunners anew."""
        mark = "- "
        if element.parent and element.parent.name == "ol":
            start = str(element.parent.get("start", ""))[:9]
            mark = f"{int(start) if start.isdecimal() else 1}. "
        return f"{mark}{indent(text.strip(), ' ' * len(mark)).lstrip()}\n"
