"""Signals from what items say."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.records import Reason
from recommender.engine.signals.base import Measures, Proposals, TextSignal, VectorSignal

PROFILES_AT_ONCE = 8  # Written out in full, so few still fit in the cache.


class Similar(TextSignal, VectorSignal):
    """Hash2Vec: the item is about the same things as what the reader viewed, even in other words."""

    name = "similar"
    reason = Reason.SAME_SUBJECT
    priors = {
        "forum": {"long": 1.0, "nearest": 0.0},
        "library": {"last": 0.0, "recent": 0.15, "long": 0.6, "nearest": 0.0},
        "scopes": {"recent": 0.1, "long": 0.1},
        "related": {"long": 0.8},
    }
    proposed, considered = 30, 60
    nearest_among = 12
    nearest_exponent = 4  # So that only a very close match counts.

    @property
    def vectors(self) -> np.ndarray:
        return self.catalogue.content.space.vectors

    def propose(self) -> Proposals:
        yield self.catalogue.content.space.nearest(self.tastes.sum(axis=1), self.considered), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield from super().measure(candidates)
        if "nearest" not in self.weighted:
            return
        viewed = self.readers.history[:, : self.nearest_among]
        latest = self.vectors[viewed] * (self.readers.strength[:, : self.nearest_among, None] > 0)
        cosines = latest @ self.vectors.take(candidates.items, axis=0).swapaxes(1, 2)
        yield "nearest", np.maximum(cosines.max(axis=1), 0) ** self.nearest_exponent


class Terms(TextSignal):
    """TF-IDF: the very same words, names and genres."""

    name = "terms"
    reason = Reason.SAME_SUBJECT
    priors = {
        "forum": {"long": 0.7},
        "library": {"recent": 0.05, "long": 0.3, "recent_labels": 0.1, "long_labels": 0.15, "long_plain": 0.0},
        "scopes": {"recent": 0.2, "long": 0.4},
        "related": {"long": 0.7, "long_plain": 4.0, "long_labels": 0.15},
    }
    proposed = 40
    views_searched, terms_searched = 20, 30
    views_compared = 3
    weakest_link = 0.02

    def prepare(self) -> None:
        self.content = self.catalogue.content

    def propose(self) -> Proposals:
        profiles = arrays.top_per_row(self.readers.viewed["long"], self.views_searched) @ self.content.terms
        yield arrays.top_per_row(profiles, self.terms_searched) @ self.content.postings, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        content, items = self.content, candidates.items
        for span in self.spans:
            viewed = self.readers.viewed[span]
            cosines = _cosines(content.terms, viewed, items)
            yield f"{span}_plain", cosines
            yield span, candidates.standardised(np.sqrt(cosines * content.rarity[items]))
            if f"{span}_labels" in self.weighted:
                yield f"{span}_labels", candidates.standardised(np.sqrt(_cosines(content.labels, viewed, items)))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Comparing every pair's terms would cost more than the ranking, so vectors choose which to compare."""
        vectors, terms, rows = self.content.space.vectors, self.content.terms, np.arange(len(items))[:, None]
        compared = self.views_compared if vectors.size else viewed.shape[1]
        likely = arrays.largest(np.where(viewed < 0, -np.inf, arrays.dots(vectors, viewed, items)), compared)
        links = np.zeros(viewed.shape, np.float32)
        links[rows, likely] = arrays.row_products(terms, viewed[rows, likely], items)
        return links


def _cosines(terms: Matrix, viewed: Matrix, items: np.ndarray) -> np.ndarray:
    """For each reader's row of `items`, their mean cosine with what the reader viewed."""
    cosines, each, width = np.empty(items.shape, np.float32), items.shape[1], terms.shape[1]
    read = terms[viewed.indices]
    read.data *= np.repeat(viewed.data, np.diff(read.indptr))
    # A term may come many times in a row. That is cheaper to add up when the row is written out than by a product.
    profiles = Matrix((read.data, read.indices, read.indptr[viewed.indptr]), shape=(len(items), width))
    for start in range(0, len(items), PROFILES_AT_ONCE):
        readers = slice(start, start + PROFILES_AT_ONCE)
        rows, dense = terms[items[readers].ravel()], profiles[readers].toarray()
        # With each reader's items in columns of their own, one product serves them all.
        rows.indices += np.repeat(np.arange(len(dense), dtype=np.int32) * width, np.diff(rows.indptr[::each]))
        blocks = Matrix((rows.data, rows.indices, rows.indptr), shape=(rows.shape[0], dense.size))
        cosines[readers] = (blocks @ dense.ravel()).reshape(-1, each)
    return cosines
