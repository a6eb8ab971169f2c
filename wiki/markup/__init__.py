"""Text to safe HTML. Nothing here touches the database."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_markdown = MarkdownIt("gfm-like", {"html": False})
_sanitiser = nh3.Cleaner(link_rel="nofollow noopener noreferrer", url_schemes={"http", "https", "mailto"})


def render(text: str) -> SafeString:
    return mark_safe(_sanitiser.clean(_markdown.render(text)))
