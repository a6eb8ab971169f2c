"""The first words of a Markdown text, without rendering it. It is for lists, where the whole text is a click away."""

import re
from html import unescape

from django.utils.text import Truncator

READ = 1200
LENGTH = 200
SKIPPED = re.compile(r"^>.*$|!\[\[[^]\n]*]]|!\[[^]\n]*]\([^)\n]*\)|</?[a-z][^<>]*>|^#+ |^[-*] |\*\*|`+", re.MULTILINE)
LINK = re.compile(r"\[\[(?:[^][|\n]*\|)?([^][\n]*)]]|\[([^][\n]*)](?:\([^)\n]*\)|\[\d+])")


def excerpt(text: str | None) -> str:
    """Return plain text, without quotations, pictures or the addresses of links."""
    words = LINK.sub(lambda link: link[1] or link[2] or "", SKIPPED.sub(" ", (text or "")[:READ]))
    return Truncator(" ".join(unescape(words).split())).chars(LENGTH)
