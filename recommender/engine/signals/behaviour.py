"""Signals from what other people did."""

from functools import cached_property

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.signals.base import CrowdSignal, Measures, Proposals, Signal, VectorSignal

PEERS = 30
STEPS_FOLLOWED = 20
STRETCHES_COMPARED = 60


class Next(CrowdSignal):
    """Viewed soon after the same things."""

    name = "next"

    def prepare(self) -> None:
        readers = self.readers
        self.scores = {
            span: arrays.strongest(readers.viewed[span], STEPS_FOLLOWED) @ self.habits.follows for span in self.spans
        }

    def propose(self) -> Proposals:
        for span, count in (("recent", 60), ("long", 25)):
            if span in self.scores:
                yield self.scores[span], count

    def measure(self, candidates: Candidates) -> Measures:
        for span, scores in self.scores.items():
            yield span, candidates.standardised(np.sqrt(candidates.values_in(scores)))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.habits.follows[viewed.ravel(), np.repeat(items, viewed.shape[1])].reshape(viewed.shape)


class Together(CrowdSignal):
    """Viewed by the same people, once everything else that they viewed is allowed for."""

    name = "together"

    def prepare(self) -> None:
        readers = self.readers
        places, together = self.habits.place[readers.history], self.habits.together
        self.scores = {span: readers.tally(span, places, len(together)) @ together for span in self.spans}

    def propose(self) -> Proposals:
        scores = np.sum(list(self.scores.values()), axis=0)[:, :-1]
        best = arrays.largest(scores, 100)
        rows, ranks = np.nonzero(np.take_along_axis(scores, best, axis=1) > 0)
        places = best[rows, ranks]
        yield arrays.matrix(scores[rows, places], rows, self.habits.head[places], self.readers.shape), 50

    def measure(self, candidates: Candidates) -> Measures:
        places = self.habits.place[candidates.items]
        for span, scores in self.scores.items():
            yield span, candidates.standardised(_signed_root(np.take_along_axis(scores, places, axis=1)))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.habits.together[self.habits.place[viewed], self.habits.place[items][:, None]]


class Taste(CrowdSignal, VectorSignal):
    """Latent factors: viewed by the same sort of people."""

    name = "taste"

    @property
    def vectors(self) -> np.ndarray:
        return self.habits.tastes


class Sitting(CrowdSignal, VectorSignal):
    """Latent factors: viewed in the same sort of sitting."""

    name = "sitting"

    @property
    def vectors(self) -> np.ndarray:
        return self.habits.sittings

    @cached_property
    def scores(self) -> Matrix:
        """What else is in the stretches of other histories that best match the reader's latest."""
        alike = arrays.strongest(self.readers.viewed["recent"] @ self.habits.stretches_with, STRETCHES_COMPARED)
        return arrays.with_data(alike, alike.data**2) @ self.habits.stretches

    def propose(self) -> Proposals:
        yield self.scores, 40

    def measure(self, candidates: Candidates) -> Measures:
        yield from super().measure(candidates)
        yield "alike", candidates.standardised(np.sqrt(candidates.values_in(self.scores)))


class Peers(Signal):
    """What the people whom a reader keeps meeting have turned to lately. It is live, so it knows new items."""

    name = "peers"

    def prepare(self) -> None:
        readers = self.readers
        met = arrays.strongest(readers.viewed["long"] + readers.viewed["recent"], 50) @ self.pulse.latest_people
        others = arrays.only(met, met.indices != readers.user[arrays.rows_of(met)])
        peers = arrays.unit_rows(arrays.strongest(others, PEERS))
        self.peers = arrays.with_data(peers, peers.data**2)
        self.scores = self.peers @ self.pulse.latest_items

    def propose(self) -> Proposals:
        yield arrays.with_data(self.scores, self.scores.data * self.pulse.buzz.take(self.scores.indices) ** 0.25), 40

    def measure(self, candidates: Candidates) -> Measures:
        scores = candidates.values_in(self.scores)
        yield "share", np.log(scores + 0.01)
        yield "density", np.sqrt(scores / np.sqrt(self.pulse.viewers[candidates.items] + 1))

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Writing an item is not viewing it, so its author's part of the score is left out."""
        authors = self.catalogue.author[items]
        return self.scores[rows, items] > self.peers[rows, authors] * self.pulse.latest_items[authors, items] + 1e-6


def _signed_root(values: np.ndarray) -> np.ndarray:
    return np.sign(values) * np.sqrt(np.abs(values))
