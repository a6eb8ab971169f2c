"""Signals from where an item is, and who made it."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.log import NOBODY, UNDATED
from recommender.engine.records import Reason
from recommender.engine.signals.base import HistorySignal, Measures, Proposals, Signal


class Group(Signal):
    """The item is in a scope where the reader is a member or spends time."""

    name = "group"
    reason = Reason.OWN_SCOPE
    priors = {
        "forum": {
            "recent": 0.01,
            "long": 0.02,
            "theirs": 0.04,
            "loyalty": 0.07,
            "crowding": -0.01,
            "size": 0.0,
            "passed_over": 0.0,
        },
        "library": {"last": 0.0, "recent": 0.1, "long": 0.0, "theirs": 0.0, "loyalty": 0.2, "nearby": 0.0},
        "related": {"theirs": 0.3},
    }
    proposed = 60
    scopes_searched = 20
    membership_interest = 0.1  # Beside the share of the reader's history that is in a scope.
    share_smoothing, nearby_smoothing = 0.03, 0.005

    def prepare(self) -> None:
        readers = self.readers
        scopes = self.catalogue.scope[readers.history]
        self.shares = {span: readers.tally(span, scopes, self.counts.scopes).toarray() for span in self.spans}
        self.theirs = readers.member | (self.shares["long"] > 0)

    def propose(self) -> Proposals:
        interest = Matrix(
            (self.shares["long"] + np.float32(self.membership_interest) * self.theirs) * self.readers.readable
        )
        yield arrays.top_per_row(interest, self.scopes_searched) @ self.counts.by_scope, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        cells = self.readers.rows, self.catalogue.scope[candidates.items]
        for span, share in self.shares.items():
            yield span, np.log(share[cells] + self.share_smoothing)
        yield "theirs", self.theirs[cells]
        if "nearby" in self.weighted:
            nearby = Matrix(self.shares["long"]).dot(self.counts.neighbours).toarray()
            yield "nearby", np.log(nearby[cells] + self.nearby_smoothing)
        # A reader's attention to a scope is divided among all that is going on there.
        yield "crowding", np.log1p(self.counts.scope_decayed_views[cells[1]])
        yield "size", np.log1p(self.counts.scope_size[cells[1]])
        if "passed_over" in self.weighted:  # It was there when the reader last was, and they chose something else.
            yield "passed_over", self.catalogue.created[candidates.items] < self._last_visits()[cells]
        # Keeping to one's groups says more where the reader has few, and a long record of it.
        views = (self.readers.strength > 0).sum(axis=1, keepdims=True)
        yield "loyalty", self.theirs[cells] * np.log((views + 1) / ((self.shares["long"] > 0).sum(axis=1)[:, None] + 1))

    def _last_visits(self) -> np.ndarray:
        readers = self.readers
        visits = np.full((readers.count, self.counts.scopes), UNDATED)
        np.maximum.at(visits, (readers.rows, self.catalogue.scope[readers.history]), readers.times)
        return visits

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.shares["long"][rows, self.catalogue.scope[items]] > 0


class Author(HistorySignal):
    """The item is by someone whose other items the reader viewed."""

    name = "author"
    reason = Reason.SAME_AUTHOR
    priors = {
        "forum": {"share": 0.09, "activity": 0.0},
        "library": {"known": 0.2, "share": 0.5, "activity": 0.0},
    }
    proposed = 15

    def prepare(self) -> None:
        readers = self.readers
        authors = self.catalogue.author[readers.history]
        others = np.where((authors == NOBODY) | (authors == readers.user[:, None]), -1, authors)
        self.shares = readers.tally("long", others, self.counts.users)

    def propose(self) -> Proposals:
        yield self.shares @ self.counts.by_author, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        authors = self.catalogue.author[candidates.items]
        shares = self.shares[np.repeat(self.readers.rows, authors.shape[1]), authors.ravel()].reshape(authors.shape)
        yield "known", shares > 0
        yield "share", np.sqrt(shares)
        yield "activity", np.log1p(self.counts.activity[authors]) * (authors != NOBODY)

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        authors = self.catalogue.author
        return (authors[viewed] == authors[items][:, None]) & (authors[viewed] != NOBODY)


class Episode(HistorySignal):
    """The item is the episode after one that the reader has lately finished."""

    name = "episode"
    reason = Reason.NEXT_EPISODE
    is_rule = True
    priors = {
        "forum": {"next": 30.0},
        "library": {"next": 30.0},
        "related": {"next": 30.0},
    }
    views_followed = 20
    decay = 0.6  # For each view since.

    def prepare(self) -> None:
        readers = self.readers
        viewed = readers.history[:, : self.views_followed]
        sequels = self.catalogue.sequel[viewed]
        rows, back = np.nonzero((sequels >= 0) & readers.finished[:, : self.views_followed])
        self.scores = arrays.matrix(self.decay**back, rows, sequels[rows, back], readers.shape)

    def propose(self) -> Proposals:
        yield self.scores, self.views_followed

    def measure(self, candidates: Candidates) -> Measures:
        yield "next", candidates.values_in(self.scores)

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.catalogue.sequel[viewed] == items[:, None]


class Visited(Signal):
    """For scopes, which stay on offer until they are joined: the reader has been reading there."""

    name = "visited"
    reason = Reason.VISITED
    is_rule = True
    priors = {
        "scopes": {"share": 4.0},
    }
    proposed = 20

    def propose(self) -> Proposals:
        yield self.readers.viewed["long"], self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield "share", np.sqrt(candidates.values_in(self.readers.viewed["long"]))

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.readers.viewed["long"][rows, items] > 0
