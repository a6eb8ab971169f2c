"""Texts as TF-IDF vectors."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.text import Corpus, tokenise

MOST_TERMS = 60_000
TERMS_PER_ITEM = 80
TITLE_WEIGHT = 3
WEAK_TERM_WEIGHT = 0.4


class Weighted(NamedTuple):
    idf: np.ndarray  # (terms,)
    terms: Matrix  # (items, terms): each item's strongest terms, at unit length.
    labels: Matrix  # (items, terms): likewise, of its title and metadata alone.

    @classmethod
    def of(cls, corpus: Corpus, idf: np.ndarray, *, is_plain: bool) -> Self:
        """Plain weights are Yioop's: raw counts, with no regard to titles."""
        counts, labels = corpus.counts(), corpus.counts(corpus.is_metadata() | corpus.in_title)
        if not is_plain:
            counts, labels = (counts + (TITLE_WEIGHT - 1) * corpus.counts(corpus.in_title)).log1p(), labels.log1p()
        strongest = (arrays.top_per_row(arrays.scaled(part, columns=idf), TERMS_PER_ITEM) for part in (counts, labels))
        return cls(idf, *map(arrays.unit_rows, strongest))


def analysed(texts: Iterable[str], language: str, *, is_plain: bool) -> tuple[Corpus, Weighted]:
    """Tokenise and weigh texts. The vocabulary has its commonest terms first."""
    corpus = tokenise(texts, language, stem=not is_plain)
    frequency = np.bincount(corpus.counts().indices, minlength=len(corpus.vocabulary))
    # Ties are settled by spelling, so that the order of the texts does not decide which terms are kept.
    common = np.lexsort((np.array(corpus.vocabulary, object), -frequency))[:MOST_TERMS]
    corpus = corpus.within([corpus.vocabulary[term] for term in common] or [""])
    frequency = arrays.grown(frequency[common], len(corpus.vocabulary))
    # A term of one item matches nothing yet, and a shared year or number is no shared subject.
    telling = (frequency > 1) & ~np.array([word.isdigit() for word in corpus.vocabulary])
    idf = (np.log((1 + corpus.items) / (1 + frequency)) + 1) * np.where(telling, 1, WEAK_TERM_WEIGHT)
    return corpus, Weighted.of(corpus, idf, is_plain=is_plain)
