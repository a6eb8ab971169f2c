"""A batch of lists to be made: for whom, what they did lately, and what they may be offered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.content import Content
from recommender.engine.counts import Counts
from recommender.engine.log import NOBODY, UNDATED, Log
from recommender.engine.lookup import Lookup

T = TypeVar("T")

READERS_AT_ONCE = 128
LONGEST_HISTORY = 100
VIEWS_ELSEWHERE = 20
DROPPED_BEFORE, FINISHED_AFTER = 0.1, 0.9  # As shares of an item's length.
UNDATED_WEIGHT = 0.5  # Beside the latest dated view.
# For each span of history: how much a view counts against the one after it, and how many are read.
SPANS = {"last": (0.3, 3), "recent": (0.8, 15), "long": (0.985, LONGEST_HISTORY)}


class Ask(NamedTuple):
    """One list: for a user or for anyone, perhaps within a scope, perhaps as if only `about` had been viewed."""

    user: int = NOBODY
    scope: int = -1
    about: int = -1


@dataclass
class Audience:
    public: np.ndarray  # (scopes,)
    members: Matrix  # (users, scopes)
    barred: Matrix  # (users, scopes)


class Reading(NamedTuple):
    """What a batch of readers viewed of another kind. The arrays are (readers, views), latest first."""

    content: Content
    items: np.ndarray
    weights: np.ndarray  # Zero pads a short history.

    @classmethod
    def of(cls, content: Content, log: Log, users: np.ndarray, progress: Matrix) -> Self:
        """`users` has each reader's number in the log, or one that is not positive."""
        users = users.astype(log.user.dtype)
        starts, ends = (np.searchsorted(log.user, users, side) for side in ("left", "right"))
        events = ends[:, None] - 1 - np.arange(VIEWS_ELSEWHERE)
        real = (events >= starts[:, None]) & (users[:, None] > NOBODY)
        items, weights = np.zeros(events.shape, np.int32), np.zeros(events.shape, np.float32)
        items[real] = log.item[events[real]]
        weights[real] = log.strength[events[real]] * np.isinf(log.until[events[real]])  # A return counts once.
        weights *= SPANS["recent"][0] ** np.arange(VIEWS_ELSEWHERE) * (_completion(progress, items) >= DROPPED_BEFORE)
        return cls(content, items, weights)

    def total(self) -> np.ndarray:
        """Return (readers, dimensions): the weighted sum of the items' Hash2Vec vectors."""
        return (self.weights[:, None] @ self.content.space.vectors[self.items])[:, 0]


def _completion(progress: Matrix | None, items: np.ndarray) -> np.ndarray:
    """Return how much each reader has got through of each of their `items`. Where nothing is known, it is all."""
    if progress is None or not progress.nnz:
        return np.ones(items.shape, np.float32)
    shares = progress[np.repeat(np.arange(len(items)), items.shape[1]), items.ravel()].reshape(items.shape)
    return np.where(shares > 0, shares, 1)


class Readers:
    def __init__(
        self,
        counts: Counts,
        audience: Audience,
        asks: Sequence[Ask],
        progress: Matrix | None = None,
        elsewhere: Sequence[Reading] = (),
    ) -> None:
        """`progress` is (readers, items): the share that was watched or read, where that is known."""
        self.counts, self.count, self.shape = counts, len(asks), (len(asks), counts.items)
        self.user, self.within, self.about = np.array(asks).T
        self.rows = np.arange(self.count)[:, None]
        self.elsewhere = elsewhere
        self._read_histories(progress)
        self._read_access(audience)

    @cached_property
    def taste_elsewhere(self) -> np.ndarray:
        """Return (readers, dimensions): the unit Hash2Vec vector of what each viewed of the other kinds."""
        total = np.zeros((self.count, self.counts.catalogue.content.space.vectors.shape[1]), np.float32)
        for other in self.elsewhere:
            total += other.total()
        return arrays.unit(total)

    def _read_histories(self, progress: Matrix | None) -> None:
        past, starts = self.counts.own, self.counts.own_starts
        lengths = np.where(self.user == NOBODY, 0, starts[self.user + 1] - starts[self.user])
        events, rows = arrays.spans(starts[self.user], lengths), np.repeat(np.arange(self.count), lengths)
        anchored = np.flatnonzero(self.about >= 0)
        readers, items = np.append(rows, anchored), np.append(past.item[events], self.about[anchored])
        self.seen = arrays.matrix(1, readers, items, self.shape)
        self.exclude(self.seen)

        back = starts[self.user + 1][rows] - 1 - events
        events, rows, back = (column[back < LONGEST_HISTORY] for column in (events, rows, back))
        shape = self.count, LONGEST_HISTORY
        # These are (readers, views), latest first, and padded with item 0 at no strength.
        self.history, self.strength = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
        self.times = np.full(shape, UNDATED)
        self.history[rows, back], self.strength[rows, back] = past.item[events], past.strength[events]
        self.times[rows, back] = past.at[events]
        self.history[anchored, 0], self.strength[anchored, 0] = self.about[anchored], 1
        completion = _completion(progress, self.history)
        self.finished = (self.strength > 0) & (completion >= FINISHED_AFTER)
        self.strength *= completion >= DROPPED_BEFORE

        self.weights = {span: self._weights(*SPANS[span]) for span in SPANS}
        self.viewed = {span: self.tally(span, self.history, self.counts.items) for span in SPANS}

    def _weights(self, decay: float, length: int) -> np.ndarray:
        """Weigh each reader's views, to a sum of one. Undated views count alike, and only as long history."""
        steps = np.arange(LONGEST_HISTORY)
        dated = self.times != UNDATED
        weights = self.strength * np.where(
            dated, decay**steps * (steps < length), UNDATED_WEIGHT * (length == LONGEST_HISTORY)
        )
        return (weights / np.maximum(weights.sum(axis=1, keepdims=True), arrays.EPSILON)).astype(np.float32)

    def _read_access(self, audience: Audience) -> None:
        self.public = audience.public
        self.member = audience.members[self.user].astype(bool).toarray()
        self.readable = self.member | (audience.public & ~audience.barred[self.user].astype(bool).toarray())
        confined = np.flatnonzero(self.within >= 0)
        self.readable[confined] = False
        # Lists that are confined or anchored are wanted only by those who read that scope.
        home = np.where(self.about >= 0, self.counts.catalogue.scope[self.about], self.within)
        rows = np.flatnonzero(home >= 0)
        self.readable[rows, home[rows]] = self.member[rows, home[rows]] = True

    def tally(self, span: str, keys: np.ndarray, size: int) -> Matrix:
        """Readers by `keys`, which has a key for each place in their histories: each key's share of the span."""
        rows, places = np.nonzero(self.weights[span] * (keys >= 0))
        return arrays.matrix(self.weights[span][rows, places], rows, keys[rows, places], (self.count, size))

    def mean(self, span: str, values: np.ndarray) -> np.ndarray:
        """For each reader, the average of `values`, which has one for each place in their history, as a column."""
        return (self.weights[span] * values).sum(axis=1, keepdims=True)

    def exclude(self, cells: Matrix) -> None:
        """Name the items that each reader is not to be offered. At first, those are the ones that they have seen."""
        self._excluded = Lookup(cells, np.ones(cells.nnz, bool))

    def offerable(self, proposals: Matrix) -> Matrix:
        counts, items = self.counts, proposals.indices.astype(np.intp)
        readable = self.readable.take(arrays.row_offsets(proposals, counts.scopes) + counts.catalogue.scope.take(items))
        return arrays.only(proposals, readable & counts.exists.take(items) & ~self._excluded.at(proposals))


def batches(asks: Sequence[T]) -> Iterator[Sequence[T]]:
    return (asks[start : start + READERS_AT_ONCE] for start in range(0, len(asks), READERS_AT_ONCE))
