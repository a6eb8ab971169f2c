"""Signals from where an item is, and who made it."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.log import NOBODY, UNDATED
from recommender.engine.signals.base import HistorySignal, Measures, Proposals, Signal

SCOPES_SEARCHED = 20
EPISODES_FOLLOWED = 20


class Group(Signal):
    """In a scope where the reader is a member or spends time."""

    name = "group"

    def prepare(self) -> None:
        readers = self.readers
        scopes = self.catalogue.scope[readers.history]
        self.shares = {span: readers.tally(span, scopes, self.pulse.scopes).toarray() for span in self.spans}
        self.theirs = readers.member | (self.shares["long"] > 0)

    def propose(self) -> Proposals:
        interest = Matrix((self.shares["long"] + np.float32(0.1) * self.theirs) * self.readers.readable)
        yield arrays.strongest(interest, SCOPES_SEARCHED) @ self.pulse.by_scope, 60

    def measure(self, candidates: Candidates) -> Measures:
        cells = self.readers.rows, self.catalogue.scope[candidates.items]
        for span, share in self.shares.items():
            yield span, np.log(share[cells] + 0.03)
        yield "theirs", self.theirs[cells]
        if "nearby" in self.weighted:
            yield "nearby", np.log(Matrix(self.shares["long"]).dot(self.pulse.neighbours).toarray()[cells] + 0.005)
        # A reader's attention to a scope is divided among all that is going on there.
        yield "crowding", np.log1p(self.pulse.scope_heat[cells[1]])
        yield "size", np.log1p(self.pulse.scope_size[cells[1]])
        if "passed_over" in self.weighted:  # It was there when the reader last was, and they chose something else.
            yield "passed_over", self.catalogue.created[candidates.items] < self._last_visits()[cells]
        # Keeping to one's groups says more where the reader has few, and a long record of it.
        views = (self.readers.strength > 0).sum(axis=1, keepdims=True)
        yield "loyalty", self.theirs[cells] * np.log((views + 1) / ((self.shares["long"] > 0).sum(axis=1)[:, None] + 1))

    def _last_visits(self) -> np.ndarray:
        readers = self.readers
        visits = np.full((readers.count, self.pulse.scopes), UNDATED)
        np.maximum.at(visits, (readers.rows, self.catalogue.scope[readers.history]), readers.times)
        return visits

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.shares["long"][rows, self.catalogue.scope[items]] > 0


class Author(HistorySignal):
    name = "author"

    def prepare(self) -> None:
        readers = self.readers
        authors = self.catalogue.author[readers.history]
        others = np.where((authors == NOBODY) | (authors == readers.user[:, None]), -1, authors)
        self.shares = readers.tally("long", others, self.pulse.users)

    def propose(self) -> Proposals:
        yield self.shares @ self.pulse.by_author, 15

    def measure(self, candidates: Candidates) -> Measures:
        authors = self.catalogue.author[candidates.items]
        shares = self.shares[np.repeat(self.readers.rows, authors.shape[1]), authors.ravel()].reshape(authors.shape)
        yield "known", shares > 0
        yield "share", np.sqrt(shares)
        yield "activity", np.log1p(self.pulse.activity[authors]) * (authors != NOBODY)

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        authors = self.catalogue.author
        return (authors[viewed] == authors[items][:, None]) & (authors[viewed] != NOBODY)


class Episode(HistorySignal):
    """The episode after the one that the reader last saw of a series."""

    name = "episode"

    def prepare(self) -> None:
        readers = self.readers
        viewed = readers.history[:, :EPISODES_FOLLOWED]
        sequels = self.catalogue.sequel[viewed]
        rows, back = np.nonzero((sequels >= 0) & (readers.strength[:, :EPISODES_FOLLOWED] > 0))
        self.scores = arrays.matrix(0.6**back, rows, sequels[rows, back], readers.shape)

    def propose(self) -> Proposals:
        yield self.scores, EPISODES_FOLLOWED

    def measure(self, candidates: Candidates) -> Measures:
        yield "next", candidates.values_in(self.scores)

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.catalogue.sequel[viewed] == items[:, None]


class Visited(Signal):
    """For scopes, which stay on offer until they are joined: the reader has been reading there."""

    name = "visited"

    def propose(self) -> Proposals:
        yield self.readers.viewed["long"], 20

    def measure(self, candidates: Candidates) -> Measures:
        yield "share", np.sqrt(candidates.values_in(self.readers.viewed["long"]))

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.readers.viewed["long"][rows, items] > 0
