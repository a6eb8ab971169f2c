"""Ranking as Patel (2022) has it, in sections V.C and V.D."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.candidates import Candidates
from recommender.engine.log import NOBODY
from recommender.engine.records import Reason
from recommender.engine.signals.base import Measures, Proposals, TextSignal
from recommender.engine.space import COSINE_OFFSET


class Paper(TextSignal):
    """The cosine between an item and the sum of all that the reader viewed, by exact search.

    Someone who has viewed nothing is offered the items whose scores for all other members add up to most.
    """

    name = "paper"
    reason = Reason.SAME_SUBJECT
    priors = {}  # Only the `hash2vec` method uses it.
    proposed = 100

    def prepare(self) -> None:
        self.vectors = self.catalogue.content.space.vectors
        self.tastes = arrays.unit(self.readers.seen @ self.vectors)
        if (is_newcomer := ~self.tastes.any(axis=1)).any():
            past = self.counts.past
            seen = arrays.matrix(past.user != NOBODY, past.user, past.item, (self.counts.users, self.counts.items))
            self.tastes[is_newcomer] = arrays.unit(arrays.unit(seen @ self.vectors).sum(axis=0))

    def propose(self) -> Proposals:
        yield arrays.Matrix(self.tastes @ self.vectors.T + COSINE_OFFSET), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield "cosine", (self.vectors[candidates.items] @ self.tastes[:, :, None])[:, :, 0]

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return arrays.dots(self.vectors, viewed, items)
