import re
from functools import lru_cache
from os.path import commonprefix

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from wiki.search import terms

BEFORE, LENGTH = 60, 220


def snippet(text: str, query: str) -> SafeString:
    """The stretch of text around the first match, as HTML with the matches marked."""
    pattern = _pattern(query)
    first = pattern.search(text)
    start = max(0, first.start() - BEFORE) if first else 0
    if first and start:
        start = text.find(" ", start, first.start()) + 1 or start
    parts = pattern.split(" ".join(text[start : start + LENGTH].split()))
    html = "".join(f"<mark>{escape(part)}</mark>" if place % 2 else escape(part) for place, part in enumerate(parts))
    return mark_safe(f"{'… ' * bool(start)}{html}{' …' * (start + LENGTH < len(text))}")


@lru_cache(maxsize=64)
def _pattern(query: str) -> re.Pattern[str]:
    """Any word that starts as a query word's stem does, or any of the query's unspaced runs."""
    runs = re.findall(f"[{terms.UNSPACED}]+", query)
    pairs = zip(terms.words(query), terms.stems(query), strict=True)
    roots = {commonprefix(pair) or pair[0] for pair in pairs}  # noqa: RUF071  These are words, not paths.
    roots |= set(terms.TERM.findall(query))
    words = [
        rf"\b{re.escape(root)}" + (r"\w{0,5}\b" if len(root) > 2 else r"\b")
        for root in sorted(roots)
        if root not in "".join(runs)
    ]
    return re.compile(f"({'|'.join(runs + words) or '$^'})", re.IGNORECASE)
