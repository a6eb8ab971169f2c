import re

import regex

from wiki.accounts.names import LETTER

MENTION = regex.compile(rf"@(?<!(?:{LETTER}|[@/.])@){LETTER}(?:(?:{LETTER}|[.+-]){{0,148}}{LETTER})?")
MARKED = re.compile(r'<span class="mention">@([^<]+)</span>')
MOST_MENTIONS = 30


def names_in(post_html: str) -> list[str]:
    """The usernames that a rendered post mentions, which leaves out those in code and links."""
    return list(dict.fromkeys(MARKED.findall(post_html)))[:MOST_MENTIONS]
