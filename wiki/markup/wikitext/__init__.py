"""Yioop's wiki markup."""

import re
from html import escape

from wiki.markup.references import EMBED, LINK
from wiki.markup.wikitext import blocks, braces

REFERENCE = re.compile(f"{LINK}|{EMBED}")
# Each search stops at the next opening tag, so that tags left open cost no more than closed ones.
VERBATIM = re.compile(
    r"<(?P<tag>nowiki|math)>(?P<inside>(?:[^<]++|<(?!/?(?P=tag)>))*+)</(?P=tag)>|`(?P<ticks>(?:[^`\n]++|\n(?!\n))++)`"
)
OTHER_TAG = re.compile(r"<(?!/?(?:u|s|strike|ins|del|sub|sup|tt|pre|blockquote)>|br ?/?>)", re.IGNORECASE)
PRE = re.compile(r"<pre>((?:[^<]++|<(?!/?pre>))*+)</pre>", re.IGNORECASE)
QUOTE = re.compile(r"</?blockquote>", re.IGNORECASE)
HELD = re.compile("[\ufdd2\ufdd4]([0-9]+)\ufdd3")  # The first of these marks is inline, the second a block.


def to_html(text: str) -> str:
    held: list[str] = []

    def hold(html: str, *, block: bool) -> str:
        held.append(html)
        return ("\ufdd4" if block else "\ufdd2") + f"{len(held) - 1}\ufdd3"

    def release(html: str) -> str:
        return HELD.sub(lambda mark: held[int(mark[1])], html)

    def verbatim(found: re.Match[str]) -> str:
        inside = escape(found["ticks"] or found["inside"], quote=False)
        if found["tag"] != "nowiki":
            return hold(f'<span class="math math-ascii">{inside}</span>', block=False)
        if "\n" in inside:
            return hold("<pre><code>" + inside.strip("\n") + "</code></pre>", block=True)
        return hold(f"<code>{inside}</code>", block=False)

    text = OTHER_TAG.sub("&lt;", VERBATIM.sub(verbatim, text))
    text = PRE.sub(lambda found: hold(f"<pre>{release(blocks.inline(found[1]))}</pre>", block=True), text)
    text = QUOTE.sub(lambda tag: blocks.apart(tag[0].lower()), braces.expand(text))
    return release(blocks.to_html(text))
