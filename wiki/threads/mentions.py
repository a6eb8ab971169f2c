import re

MENTION = re.compile(r"(?<![\w@/.])@\w(?:[\w.+-]{0,148}\w)?")
MARKED = re.compile(r'<span class="mention">@([^<]+)</span>')
MOST_MENTIONS = 30


def names_in(post_html: str) -> list[str]:
    """The usernames that a rendered post mentions, which leaves out those in code and links."""
    return list(dict.fromkeys(MARKED.findall(post_html)))[:MOST_MENTIONS]
