"""Colours fenced code."""

import re
import time
from functools import cache
from html import escape, unescape

BLOCK = re.compile(r'<pre><code class="language-([^"]*+)">([^<]*+)</code></pre>')
# Some of Pygments' lexers take quadratic time, so blocks are limited in size, and a text's blocks in time.
LONGEST_BLOCK = 20_000
LONGEST_LINE = 400
SECONDS = 0.4
FAMILIES = {"Keyword", "String", "Comment", "Number", "Function", "Class", "Builtin", "Tag", "Inserted", "Deleted"}


def highlight(html: str) -> str:
    deadline = time.thread_time() + SECONDS

    def block(found: re.Match[str]) -> str:
        language, code = found[1].lower(), unescape(found[2])
        too_long = len(code) > LONGEST_BLOCK or any(len(line) > LONGEST_LINE for line in code.split("\n"))
        coloured = None if too_long or time.thread_time() > deadline else _coloured(language, code, deadline)
        return f'<pre><code class="language-{found[1]}">{coloured or found[2]}</code></pre>'

    return BLOCK.sub(block, html).replace("<pre>", '<pre tabindex="0">')


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    return frozenset(alias for _name, aliases, *_ in get_all_lexers(plugins=False) for alias in aliases)


def _coloured(language: str, code: str, deadline: float) -> str | None:
    from pygments.lexers import get_lexer_by_name

    if language not in _languages():
        return None
    html = []
    for token, text in get_lexer_by_name(language, stripnl=False).get_tokens(code):
        if time.thread_time() > deadline:
            return None
        family = next((name for name in reversed(token) if name in FAMILIES), None)
        html.append(f'<span class="code-{family.lower()}">{escape(text)}</span>' if family else escape(text))
    return "".join(html)
