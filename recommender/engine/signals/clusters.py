import numpy as np

from recommender.engine import arrays, minhash
from recommender.engine.candidates import Candidates
from recommender.engine.records import Reason
from recommender.engine.signals.base import CrowdSignal, Measures, Proposals


class Clusters(CrowdSignal):
    """Shares MinHash clusters with what the reader viewed. Each item is a stream, and its viewers are subscribers."""

    name = "minhash"
    reason = Reason.VIEWED_TOGETHER
    priors = {
        "scopes": {"score": 0.0},
    }
    proposed = 40

    def prepare(self) -> None:
        viewed = self.readers.viewed["long"]
        self.scores = minhash.stream_scores(arrays.with_data(viewed, viewed.data > 0), self.collaborative.clusters)

    def propose(self) -> Proposals:
        yield self.scores, self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        yield "score", np.sqrt(candidates.values_in(self.scores))

    def link(self, viewed: np.ndarray, items: np.ndarray) -> np.ndarray:
        return arrays.row_products(self.collaborative.clusters.T.tocsr() > 0, viewed, items)
