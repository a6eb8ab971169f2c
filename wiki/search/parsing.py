"""Reads what a member typed as the parts that a result should have."""

import re
from typing import NamedTuple

from wiki.search import terms
from wiki.search.stop_words import STOP_WORDS

LONGEST_QUERY = 1000
PART = re.compile(
    r'["“”](?P<quoted>[^"“”]+)["“”]'
    rf"|(?P<unspaced>[{terms.UNSPACED}]+)"
    r"|(?P<number>\d+(?:[.:/-]\d+)+)"  # An address, a version or a date, whose parts mean nothing in another order.
    rf"|(?P<word>{terms.LETTER}+)"
)


class Part(NamedTuple):
    """One word, or several that must stand side by side."""

    words: tuple[str, ...]
    span: tuple[int, int]  # In the folded query.
    is_quoted: bool = False
    is_stop_word: bool = False

    @property
    def is_word(self) -> bool:
        return len(self.words) == 1 and not self.is_quoted


def parts_of(query: str) -> list[Part]:
    """A query of nothing but stop words, such as "The Who", means them."""
    stop_words, parts = STOP_WORDS.get(terms.language(), frozenset()), []
    for found in PART.finditer(terms.fold(query[:LONGEST_QUERY])):
        if words := tuple(terms.words(found[0])):
            parts.append(Part(words, found.span(), bool(found["quoted"]), found["word"] in stop_words))
    if all(part.is_stop_word for part in parts):
        return [part._replace(is_stop_word=False) for part in parts]
    return parts
