"""Gives each heading an id, and a long text its contents list."""

import re
from collections import Counter
from html import escape, unescape
from typing import NamedTuple

from django.utils.translation import gettext as _

from wiki.markup.names import anchor_of, key_of
from wiki.markup.text_runs import TAG

HEADING = re.compile(r"<h([1-6])>((?:[^<]++|<(?!/?h[1-6]>))*+)</h\1>")
OPENING = re.compile(r'<h1 id="[^"]*+">([^<]*+)</h1>\s*+')
CONTENTS_START = '<nav class="contents"'  # Members cannot write a nav.
FEWEST_SECTIONS = 4
MOST_HEADINGS = 5000


def mark_up(html: str, *, contents: bool) -> str:
    uses, listed = Counter[str](), []

    def heading(found: re.Match[str]) -> str:
        level, words = found[1], unescape(TAG.sub("", found[2]))
        anchor = anchor_of(words)
        uses[anchor] += 1
        anchor += f"-{uses[anchor] - 1}" if uses[anchor] > 1 else ""  # As GitHub numbers them.
        if level in "23" and words.strip():
            listed.append((level, f'<li class="level-{level}"><a href="#{anchor}">{escape(words)}</a></li>'))
        return f'<h{level} id="{anchor}">{found[2]}</h{level}>'

    html = HEADING.sub(heading, html, count=MOST_HEADINGS)
    if not contents or sum(level == "2" for level, _item in listed) < FEWEST_SECTIONS:
        return html
    title, items = escape(_("Contents")), "".join(item for _level, item in listed)
    nav = f'{CONTENTS_START} aria-label="{title}"><strong>{title}</strong><ul>{items}</ul></nav>'
    return html.replace("<h2 id=", nav + "<h2 id=", 1)


class Parts(NamedTuple):
    body: str
    contents: str


def take_apart(html: str, title: str) -> Parts:
    """Part a page's contents list from its body, and drop an opening heading that only repeats its title."""
    opening = OPENING.match(html)
    if opening and key_of(unescape(TAG.sub("", opening[1]))) == key_of(title):
        html = html[opening.end() :]
    before, start, rest = html.partition(CONTENTS_START)
    contents, end, after = rest.partition("</nav>")
    return Parts(before + after, start + contents + end)
