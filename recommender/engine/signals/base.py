from collections.abc import Container, Iterator
from enum import IntEnum
from functools import cached_property
from typing import ClassVar

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.readers import SPANS, Readers
from recommender.engine.records import Reason

Proposals = Iterator[tuple[Matrix, int]]
Measures = Iterator[tuple[str, np.ndarray]]

EXPLAINED_BY_LAST = 20


class Family(IntEnum):
    """A site first learns one number for each family, which scales all its signals' priors."""

    SUBJECT = 0
    FRESHNESS = 1
    BEHAVIOUR = 2


class Signal:
    """One kind of evidence, for one batch of readers. A subclass declares its settings as class attributes."""

    name: ClassVar[str]
    reason: ClassVar[Reason]  # What a member is told when this signal lifted a pick most.
    # The weight that a site starts from, by regime and then by measure. A regime that is left out does not use the
    # signal. Weights of text and history are per standard deviation, and most others are per unit of a logarithm.
    priors: ClassVar[dict[str, dict[str, float]]]
    family: ClassVar[Family] = Family.BEHAVIOUR
    is_rule: ClassVar[bool] = False  # A rule is a promise to the reader, so its weights are never learned.

    def __init__(self, readers: Readers, weighted: Container[str]) -> None:
        self.readers, self.counts, self.weighted = readers, readers.counts, weighted
        self.spans = [span for span in SPANS if span in weighted or span == "long"]
        self.catalogue, self.collaborative = self.counts.catalogue, self.counts.collaborative
        self.prepare()

    def prepare(self) -> None:
        """Work out whatever proposing, measuring and explaining share."""

    def propose(self) -> Proposals:
        """Yield (readers, items) matrices of positive values, each with how many of a row's best become candidates."""
        return iter(())

    def measure(self, candidates: Candidates) -> Measures:
        """Yield each measure's name and its (readers, candidates) array. One that is not `weighted` may be left out."""
        raise NotImplementedError

    def explain(self, rows: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For pairs of reader and pick: whether this signal's reason is true, and the viewed item it names, or -1."""
        return self.holds(rows, items), np.full(len(items), -1)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Say for each pair of reader and pick, both (pairs,), whether this signal's reason is true."""
        raise NotImplementedError


class HistorySignal(Signal):
    """A signal whose reason is the viewed item that is most strongly linked to the pick."""

    weakest_link: ClassVar[float] = 0

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Say how strongly each of `viewed` (pairs, views) leads to its row's item. Rows are padded with -1."""
        raise NotImplementedError

    def explain(self, rows: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        viewed = self.readers.history[rows, :EXPLAINED_BY_LAST]
        weights = self.readers.weights["long"][rows, :EXPLAINED_BY_LAST]
        links = self.link(np.where(weights > 0, viewed, -1), items)
        links = links * weights * (links > self.weakest_link) * (viewed != items[:, None])
        true, named = links.max(axis=1) > 0, viewed[np.arange(len(rows)), links.argmax(axis=1)]
        if true.any():
            true[true] = self.bears_out(rows[true], named[true], items[true])
        return true, named

    def bears_out(self, rows: np.ndarray, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Whether the plain facts agree with a link. On a small site, a model links things that share nothing."""
        return np.ones(len(items), bool)


class TextSignal(HistorySignal):
    """A signal whose reason says that two items are about the same thing."""

    family = Family.SUBJECT

    def bears_out(self, rows: np.ndarray, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        content = self.catalogue.content
        return content.share_a_subject(items, content, viewed)


class CrowdSignal(HistorySignal):
    """A signal whose reason says that other people viewed both items."""

    def bears_out(self, rows: np.ndarray, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.counts.share_a_viewer(viewed, items, besides=self.readers.user[rows])


class VectorSignal(HistorySignal):
    """The cosine between an item and the sum of what the reader viewed, for each span of history."""

    weakest_link = 0.2

    @property
    def vectors(self) -> np.ndarray:
        raise NotImplementedError

    @cached_property
    def tastes(self) -> np.ndarray:
        return np.stack([arrays.unit(self.readers.viewed[span] @ self.vectors) for span in self.spans], axis=1)

    def measure(self, candidates: Candidates) -> Measures:
        cosines = self.vectors.take(candidates.items, axis=0) @ self.tastes.swapaxes(1, 2)
        for number, span in enumerate(self.spans):
            yield span, candidates.standardised(cosines[:, :, number])

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return arrays.dots(self.vectors, viewed, items)
