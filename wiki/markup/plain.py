import re
from html import unescape

import nh3

INLINE = "a|abbr|b|code|del|em|i|ins|kbd|mark|s|small|span|strike|strong|sub|sup|tt|u"
BLOCK = re.compile(rf"<(?=/?[a-z])(?!/?(?:{INLINE})[\s>])", re.IGNORECASE)


def words_of(html: str) -> str:
    """The text on one line. Cells and list items stay apart, and a word that is partly bold stays whole."""
    return " ".join(unescape(nh3.clean(BLOCK.sub(" <", html), tags=set())).replace("\0", "").split())
