"""Signals from what other people did."""

from functools import cached_property

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.log import UNDATED
from recommender.engine.records import Reason
from recommender.engine.signals.base import CrowdSignal, Measures, Proposals, Signal, VectorSignal


class Next(CrowdSignal):
    """Item-to-item transitions: others viewed the item soon after what the reader viewed."""

    name = "next"
    reason = Reason.VIEWED_NEXT
    priors = {
        "forum": {"long": 0.01},
        "library": {"last": 0.1, "recent": 0.15, "long": 0.15},
        "scopes": {"recent": 0.05, "long": 0.05},
        "related": {"long": 0.3},
    }
    proposed = {"recent": 60, "long": 25}
    views_followed = 20

    def prepare(self) -> None:
        readers = self.readers
        self.scores = {
            span: arrays.top_per_row(readers.viewed[span], self.views_followed) @ self.collaborative.transitions
            for span in self.spans
        }

    def propose(self) -> Proposals:
        for span, count in self.proposed.items():
            if span in self.scores:
                yield self.scores[span], count

    def measure(self, candidates: Candidates) -> Measures:
        for span, scores in self.scores.items():
            yield span, candidates.standardised(np.sqrt(candidates.values_in(scores)))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.collaborative.transitions[viewed.ravel(), np.repeat(items, viewed.shape[1])].reshape(viewed.shape)


class Together(CrowdSignal):
    """EASE: the item was viewed by the same people, once everything else that they viewed is allowed for."""

    name = "together"
    reason = Reason.VIEWED_TOGETHER
    priors = {
        "library": {"recent": 0.05, "long": 0.15, "whole": 0.1, "undated": 0.6},
        "scopes": {"long": 0.1},
    }
    proposed = 50
    considered = 100  # Before those that may not be offered are dropped.

    def prepare(self) -> None:
        readers = self.readers
        places, ease = self.collaborative.place[readers.history], self.collaborative.ease
        self.scores = {span: readers.tally(span, places, len(ease)) @ ease for span in self.spans}
        # The spans reach only a hundred views back, and where there are no times, any hundred.
        seen = readers.seen
        places = arrays.matrix(
            1, arrays.rows_of(seen), self.collaborative.place[seen.indices], (readers.count, len(ease))
        )
        self.whole = places @ ease / np.maximum(np.diff(seen.indptr), 1)[:, None].astype(np.float32)

    def propose(self) -> Proposals:
        scores = (self.whole + self.scores.get("recent", 0))[:, :-1]
        best = arrays.largest(scores, self.considered)
        rows, ranks = np.nonzero(np.take_along_axis(scores, best, axis=1) > 0)
        places = best[rows, ranks]
        yield (
            arrays.matrix(scores[rows, places], rows, self.collaborative.head[places], self.readers.shape),
            self.proposed,
        )

    def measure(self, candidates: Candidates) -> Measures:
        places = self.collaborative.place[candidates.items]
        for span, scores in self.scores.items():
            yield span, candidates.standardised(_signed_root(np.take_along_axis(scores, places, axis=1)))
        whole = candidates.standardised(np.take_along_axis(self.whole, places, axis=1))
        yield "whole", whole
        yield "undated", whole * (self.readers.times[:, :1] == UNDATED)

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.collaborative.ease[self.collaborative.place[viewed], self.collaborative.place[items][:, None]]


class Taste(CrowdSignal, VectorSignal):
    """Latent factors: viewed by the same sort of people."""

    name = "taste"
    reason = Reason.VIEWED_TOGETHER
    priors = {
        "library": {"last": 0.0, "recent": 0.2, "long": 0.2},
    }

    @property
    def vectors(self) -> np.ndarray:
        return self.collaborative.user_factors


class Sitting(CrowdSignal, VectorSignal):
    """Session kNN, and factors of transitions: the item was viewed in sessions like the reader's latest."""

    name = "sitting"
    reason = Reason.VIEWED_TOGETHER
    priors = {
        "library": {"last": 0.05, "recent": 0.1, "long": 0.0, "alike": 0.2},
    }
    proposed = 40
    sessions_compared = 60

    @property
    def vectors(self) -> np.ndarray:
        return self.collaborative.transition_factors

    @cached_property
    def scores(self) -> Matrix:
        """What else is in the sessions of other histories that best match the reader's latest."""
        alike = arrays.top_per_row(
            self.readers.viewed["recent"] @ self.collaborative.sessions_with, self.sessions_compared
        )
        return arrays.with_data(alike, alike.data**2) @ self.collaborative.sessions

    def propose(self) -> Proposals:
        yield self.scores, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield from super().measure(candidates)
        yield "alike", candidates.standardised(np.sqrt(candidates.values_in(self.scores)))


class Peers(Signal):
    """User kNN: what the people whom a reader keeps meeting have turned to lately. It knows new items too."""

    name = "peers"
    reason = Reason.PEERS
    priors = {
        "forum": {"share": 0.01, "density": 0.09},
        "library": {"share": 0.15, "density": 0.0},
        "scopes": {"share": 0.1, "density": 0.0},
    }
    proposed = 40
    views_searched = 50
    neighbours = 30
    hotness_exponent = 0.25
    share_smoothing = 0.01
    rounding = 1e-6

    def prepare(self) -> None:
        readers = self.readers
        met = (
            arrays.top_per_row(readers.viewed["long"] + readers.viewed["recent"], self.views_searched)
            @ self.counts.latest_people
        )
        others = arrays.only(met, met.indices != readers.user[arrays.rows_of(met)])
        peers = arrays.unit_rows(arrays.top_per_row(others, self.neighbours))
        self.peers = arrays.with_data(peers, peers.data**2)
        self.scores = self.peers @ self.counts.latest_items

    def propose(self) -> Proposals:
        hotness = self.counts.hotness.take(self.scores.indices) ** self.hotness_exponent
        yield arrays.with_data(self.scores, self.scores.data * hotness), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        scores = candidates.values_in(self.scores)
        yield "share", np.log(scores + self.share_smoothing)
        yield "density", np.sqrt(scores / np.sqrt(self.counts.viewers[candidates.items] + 1))

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Writing an item is not viewing it, so its author's part of the score is left out."""
        authors = self.catalogue.author[items]
        from_author = self.peers[rows, authors] * self.counts.latest_items[authors, items]
        return self.scores[rows, items] > from_author + self.rounding


def _signed_root(values: np.ndarray) -> np.ndarray:
    return np.sign(values) * np.sqrt(np.abs(values))
