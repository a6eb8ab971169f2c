"""Corrects a word from the site's own words. Only those that the searcher can read are ever considered."""

from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA
from tantivy import Query

from wiki.search import terms
from wiki.search.finder import Finder, all_of, term

SHORTEST_CORRECTED = 4
SHORTEST_WITH_TWO_TYPOS = 9
NEARBY_LETTERS = 48  # Outside ASCII, the letters of a word's alphabet lie this close to its own.


def correction(word: str, finder: Finder, context: Query) -> str:
    """Return the nearest word, or "". Among equals, one that occurs with the `context` wins, and then the commonest."""
    if len(word) < SHORTEST_CORRECTED or not word.isalpha():
        return ""
    most_edits = 2 if len(word) >= SHORTEST_WITH_TWO_TYPOS else 1
    same_initial = [known for known, _ in finder.searcher.terms_with_prefix("words", word[0])]
    near = process.extract(word, same_initial, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    edits = {known: distance for known, distance, _ in near}
    edits |= {other: 1 for other in _with_another_initial(word) if finder.searcher.doc_freq("words", other)}

    def rank(candidate: str) -> tuple[float, int, int, str]:
        uses = term("stems", terms.stem(candidate))
        return edits[candidate], -finder.count(all_of(uses, context)), -finder.count(uses), candidate

    return next((known for known in sorted(edits, key=rank) if finder.finds(term("words", known))), "")


def _with_another_initial(word: str) -> set[str]:
    """Return the words one edit away that start with another letter."""
    nearby = range(ord(word[1]) - NEARBY_LETTERS, ord(word[1]) + NEARBY_LETTERS)
    letters = ascii_lowercase if word.isascii() else [chr(code) for code in nearby if chr(code).isalpha()]
    replaced = {letter + word[1:] for letter in letters}
    return ({word[1:], word[1] + word[0] + word[2:]} | replaced | {letter + word for letter in letters}) - {word}
