import re

from lxml import html

MENTION = re.compile(r"(?<![\w@/.])@(\w(?:[\w.+-]*\w)?)")
MOST_MENTIONS = 30


def names_in(post_html: str) -> list[str]:
    """The usernames that a post mentions, outside code and links."""
    if "@" not in post_html:
        return []
    prose = html.fragment_fromstring(post_html, "div").xpath("//text()[not(ancestor::code | ancestor::a)]")
    return list(dict.fromkeys(MENTION.findall(" ".join(prose))))[:MOST_MENTIONS]
