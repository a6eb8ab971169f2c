"""Pseudo-relevance feedback (after RM3): the best answers to a question lend it their most telling words."""

import math
from collections import defaultdict
from heapq import nlargest

from tantivy import Query

from wiki.search.finder import Finder, term

ANSWERS, TERMS = 4, 20
WEIGHT = 0.25  # Of all the lent terms together, beside the question's own.


def lent_terms(question: Query, length: int, finder: Finder) -> list[Query]:
    """Return weighted terms to score by, for a question of so many telling words."""
    shares: dict[str, float] = defaultdict(float)
    for rank, stems in enumerate(finder.openings(question, ANSWERS), 2):
        for stem in stems:
            shares[stem] += 1 / (rank * len(stems))
    searcher = finder.searcher
    # One is taken off the IDF, so that a word of every third text lends nothing.
    rarity = {stem: math.log(searcher.num_docs / (1 + searcher.doc_freq("stems", stem))) - 1 for stem in shares}
    best = nlargest(TERMS, ((share * rarity[stem], stem) for stem, share in shares.items() if rarity[stem] > 0))
    total = sum(weight for weight, _ in best)
    return [Query.boost_query(term("stems", stem), WEIGHT * length * weight / total) for weight, stem in best]
