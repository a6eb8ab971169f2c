"""Signals from what items say."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.readers import SPANS, Readers
from recommender.engine.signals.base import HistorySignal, Measures, Proposals

NEAREST_AMONG = 20
TERMS_SEARCHED = 40


class Similar(HistorySignal):
    """Hash2Vec: about the same things, even in other words."""

    name = "similar"
    weakest_link = 0.2

    def __init__(self, readers: Readers) -> None:
        super().__init__(readers)
        self.vectors = self.catalogue.content.vectors
        self.tastes = np.stack([arrays.unit(readers.viewed[span] @ self.vectors) for span in SPANS], axis=1)

    def propose(self) -> Proposals:
        yield self.catalogue.content.nearest(self.tastes[:, 1:].sum(axis=1), 60), 25

    def measure(self, candidates: Candidates) -> Measures:
        latest = self.vectors[self.readers.history[:, :NEAREST_AMONG]]
        latest *= self.readers.strength[:, :NEAREST_AMONG, None] > 0
        cosines = np.concatenate([self.tastes, latest], axis=1) @ self.vectors[candidates.items].swapaxes(1, 2)
        for number, span in enumerate(SPANS):
            yield span, candidates.standardised(cosines[:, number])
        yield "nearest", candidates.standardised(cosines[:, len(SPANS) :].max(axis=1))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return (self.vectors[viewed] @ self.vectors[items][:, :, None])[:, :, 0]


class Terms(Similar):
    """TF-IDF: the very same words, names and genres."""

    name = "terms"

    def __init__(self, readers: Readers) -> None:
        super().__init__(readers)
        self.content = self.catalogue.content
        self.profiles = {span: readers.viewed[span] @ self.content.terms for span in ("recent", "long")}

    def propose(self) -> Proposals:
        wanted = self.profiles["long"] + self.profiles["recent"]
        yield arrays.strongest(wanted, TERMS_SEARCHED) @ self.content.postings, 40

    def measure(self, candidates: Candidates) -> Measures:
        terms, labels = _blocks(self.content.terms, candidates), _blocks(self.content.labels, candidates)
        for span, profile in self.profiles.items():
            for name, rows, wanted in (
                (span, terms, profile),
                (f"{span}_labels", labels, self.readers.viewed[span] @ self.content.labels),
            ):
                overlap = (rows @ wanted.toarray().ravel()).reshape(candidates.items.shape)
                yield name, candidates.standardised(np.sqrt(overlap))


def _blocks(terms: Matrix, candidates: Candidates) -> Matrix:
    """The candidates' rows, each reader's in columns of their own, so that one product serves every reader."""
    (readers, each), width = candidates.items.shape, terms.shape[1]
    rows = terms[candidates.items.ravel()]
    rows.indices += np.repeat(np.arange(readers, dtype=np.int32) * width, np.diff(rows.indptr[::each]))
    return Matrix((rows.data, rows.indices, rows.indptr), shape=(readers * each, readers * width))
