"""The signal from how authors have arranged items: links, a tree of pages, and tags."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.candidates import Candidates
from recommender.engine.records import Reason
from recommender.engine.signals.base import HistorySignal, Measures, Proposals


class Structure(HistorySignal):
    """The item shares a tie with what the reader viewed: a link between them, a parent or a tag."""

    name = "structure"
    reason = Reason.TIED
    priors = {"library": {"ties": 4.0}, "related": {"ties": 3.0}}
    proposed = 20

    def prepare(self) -> None:
        viewed = self.readers.viewed["recent"] + self.readers.viewed["long"]
        self.scores = (viewed / 2) @ self.catalogue.ties @ self.catalogue.tied_items

    def propose(self) -> Proposals:
        yield self.scores, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield "ties", np.sqrt(np.minimum(candidates.values_in(self.scores), 1))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return arrays.row_products(self.catalogue.ties, viewed, items)
