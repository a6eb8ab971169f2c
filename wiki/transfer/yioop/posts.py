"""Posts are wiki markup in Yioop, and Markdown here."""

from collections.abc import Collection
from typing import Any

from bs4 import Tag

from wiki.markup import references, wikitext
from wiki.markup.from_html import ToMarkdown


class Converter(ToMarkdown):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return super().escape(text, parent_tags).replace("$", r"\$")  # type: ignore[misc]

    def keep(self, element: Tag, text: str, *args: Any, **kwargs: Any) -> str:
        """What Markdown has no marks for stays HTML."""
        attributes = "".join(f' {name}="{" ".join(element.get_attribute_list(name))}"' for name in element.attrs)
        return f"<{element.name}{attributes}>{text}</{element.name}>"

    convert_u = convert_ins = convert_sub = convert_sup = convert_span = keep


_converter = Converter(
    heading_style="ATX", bullets="-", escape_misc=True, wrap=True, wrap_width=None, bs4_options="lxml"
)


def to_markdown(source: str, attached: Collection[str] = ()) -> str:
    """An embed of an `attached` file leaves its description, since attachments are shown below their post."""
    marked, lifted = references.lift(source, wikitext.REFERENCE)

    def reference(number: str) -> str:
        embed = references.parse(original := lifted[int(number)])
        if isinstance(embed, references.Embed) and not embed.name.page and embed.name.path in attached:
            return embed.description
        return original

    try:
        markdown = _converter.convert(wikitext.to_html(marked)).strip().replace("!\ufdd0", "\\!\ufdd0")
    except RecursionError:  # Tags nested hundreds deep.
        return source
    return references.MARK.sub(lambda mark: reference(mark[1]), markdown)
