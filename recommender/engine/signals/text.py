"""Signals from what items say."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.signals.base import HistorySignal, Measures, Proposals, VectorSignal

TERMS_SEARCHED = 30
NEAREST_AMONG = 12


class Similar(VectorSignal):
    """Hash2Vec: words that are used in the same company."""

    name = "similar"

    @property
    def vectors(self) -> np.ndarray:
        return self.catalogue.content.by_context.vectors

    def propose(self) -> Proposals:
        yield self.catalogue.content.by_context.nearest(self.tastes.sum(axis=1), 40), 20


class Topic(VectorSignal):
    """About the same things, even in other words."""

    name = "topic"

    @property
    def vectors(self) -> np.ndarray:
        return self.catalogue.content.by_topic.vectors

    def propose(self) -> Proposals:
        yield self.catalogue.content.by_topic.nearest(self.tastes.sum(axis=1), 40), 20

    def measure(self, candidates: Candidates) -> Measures:
        yield from super().measure(candidates)
        if "nearest" not in self.weighted:
            return
        viewed = self.readers.history[:, :NEAREST_AMONG]
        latest = self.vectors[viewed] * (self.readers.strength[:, :NEAREST_AMONG, None] > 0)
        cosines = latest @ self.vectors.take(candidates.items, axis=0).swapaxes(1, 2)
        yield "nearest", np.maximum(cosines.max(axis=1), 0) ** 4


class Terms(HistorySignal):
    """TF-IDF: the very same words, names and genres."""

    name = "terms"
    weakest_link = 0.02

    def prepare(self) -> None:
        readers = self.readers
        self.content = self.catalogue.content
        self.profiles = {span: readers.viewed[span] @ self.content.terms for span in self.spans}

    def propose(self) -> Proposals:
        yield arrays.strongest(self.profiles["long"], TERMS_SEARCHED) @ self.content.postings, 40

    def measure(self, candidates: Candidates) -> Measures:
        terms = _blocks(self.content.terms, candidates.items)
        for span, profile in self.profiles.items():
            cosines = _products(terms, profile)
            yield f"{span}_plain", cosines
            yield span, candidates.standardised(np.sqrt(cosines * self.content.rarity[candidates.items]))
            if f"{span}_labels" in self.weighted:
                labels = _blocks(self.content.labels, candidates.items)
                cosines = _products(labels, self.readers.viewed[span] @ self.content.labels)
                yield f"{span}_labels", candidates.standardised(np.sqrt(cosines))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Comparing every term of every pair would cost more than the ranking, so topics choose which to compare."""
        vectors, terms, rows = self.content.by_topic.vectors, self.content.terms, np.arange(len(items))[:, None]
        likely = arrays.largest(arrays.dots(vectors, viewed, items) - 2 * (viewed < 0), 3)
        shared = terms[viewed[rows, likely].ravel()].multiply(terms[np.repeat(items, likely.shape[1])])
        links = np.zeros(viewed.shape, np.float32)
        links[rows, likely] = shared.sum(axis=1).reshape(likely.shape)
        return links


def _blocks(terms: Matrix, items: np.ndarray) -> Matrix:
    """The items' rows, each reader's in columns of their own, so that one product serves every reader."""
    (readers, each), width = items.shape, terms.shape[1]
    rows = terms[items.ravel()]
    rows.indices += np.repeat(np.arange(readers, dtype=np.int32) * width, np.diff(rows.indptr[::each]))
    return Matrix((rows.data, rows.indices, rows.indptr), shape=(readers * each, readers * width))


def _products(blocks: Matrix, profiles: Matrix) -> np.ndarray:
    return (blocks @ profiles.toarray().ravel()).reshape(profiles.shape[0], -1)
