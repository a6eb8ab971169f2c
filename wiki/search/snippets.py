"""Finds a query's words in a text as it is written, with its case and accents."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice
from os.path import commonprefix

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from wiki.search import terms
from wiki.search.parsing import parts_of

BEFORE, LENGTH = 60, 220
MATCHES_CONSIDERED = 50
SHORTEST_ROOT, LONGEST_ENDING = 3, 5


class _Folding(dict[int, str]):
    """A table for `str.translate` that folds each character into exactly one, so that places in a text are kept."""

    def __missing__(self, code: int) -> str:
        self[code] = terms.fold(chr(code))[:1] or chr(code)
        return self[code]


FOLDING = _Folding()


def fit(query: str, heading: str, text: str) -> tuple[int, int]:
    """Count how many of the query's words a section has, and how many of them are in its heading."""
    in_heading, in_text = ({match.lastindex for match in _matches(query, part)} for part in (heading, text))
    return len(in_heading | in_text), len(in_heading)


def snippet(text: str, query: str) -> SafeString:
    """Return the stretch of text with most of the query's words, as HTML with those marked."""
    text = unicodedata.normalize("NFC", text)
    matches = _matches(query, text)

    def words_after(first: re.Match[str]) -> int:
        return len({match.lastindex for match in matches if 0 <= match.start() - first.start() < LENGTH - BEFORE})

    first = max(matches, key=words_after).start() if matches else 0
    start = (text.find(" ", first - BEFORE, first) + 1 or first - BEFORE) if first > BEFORE else 0
    shown, html, end = " ".join(text[start : start + LENGTH].split()), [], 0
    for match in _matches(query, shown):
        html += [escape(shown[end : match.start()]), f"<mark>{escape(shown[match.start() : match.end()])}</mark>"]
        end = match.end()
    before, after = "… " if start else "", " …" if start + LENGTH < len(text) else ""
    return mark_safe(before + "".join(html) + escape(shown[end:]) + after)


def _matches(query: str, text: str) -> list[re.Match[str]]:
    """Find the query's words in any inflection, or failing that inside longer words."""
    folded = text.lower() if text.isascii() else text.translate(FOLDING)
    whole, inside = _patterns(query)
    return list(islice(whole.finditer(folded), MATCHES_CONSIDERED)) or list(islice(inside.finditer(folded), 1))


@lru_cache(maxsize=64)
def _patterns(query: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Each has one group for each part of the query."""
    whole, inside = [], []
    for part in (part for part in parts_of(query) if not part.is_stop_word):
        word = part.words[0]
        root = commonprefix([word, terms.stem(word)])  # noqa: RUF071  These are words, not paths.
        if not part.is_word or re.match(f"[{terms.UNSPACED}]", word):
            whole.append(r"[\W_]*".join(map(re.escape, part.words)))
        elif len(root) >= SHORTEST_ROOT:
            whole.append(rf"{re.escape(root)}(?<!\w{re.escape(root)})\w{{0,{LONGEST_ENDING}}}\b")
        else:
            whole.append(rf"\b{re.escape(word)}\b")
        inside.append(r"[\s-]?".join(map(re.escape, word)))
    return _any_of(whole), _any_of(inside)


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern in patterns) or "(?!)")
