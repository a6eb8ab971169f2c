"""How titles and headings are matched."""

import re
import unicodedata

LONGEST_KEY = 200
ANCHOR_PREFIX = "s-"  # So that no id in a member's text is one of the site's own.


def key_of(title: str) -> str:
    """The same for every spelling of a title: `Old_Schedule`, `old  schedule`."""
    return " ".join(unicodedata.normalize("NFC", title).replace("_", " ").casefold().split())[:LONGEST_KEY]


def anchor_of(heading: str) -> str:
    words = re.sub(r"[^\w -]", "", key_of(heading)).replace(" ", "-")
    return ANCHOR_PREFIX + words.removeprefix(ANCHOR_PREFIX)
