"""The signal that carries a reader's taste from one kind of item to another."""

import numpy as np

from recommender.engine import arrays
from recommender.engine.candidates import Candidates
from recommender.engine.records import Reason
from recommender.engine.signals.base import Family, Measures, Proposals, Signal


class Elsewhere(Signal):
    """Hash2Vec across kinds: a file is on the subject of the threads that the reader read, or the other way round.

    It is a rule because each kind's past is replayed by itself. It fades as the reader views more of this kind.
    """

    name = "elsewhere"
    reason = Reason.SAME_SUBJECT
    family = Family.SUBJECT
    is_rule = True
    priors = {"forum": {"taste": 8.0}, "library": {"taste": 8.0}, "scopes": {"taste": 1.0}}
    proposed, considered = 20, 40
    chance_cosine = 0.2  # Unrelated items come about this close, so only what is above it counts.
    most_views = 10  # However long the history elsewhere is, it counts as this many views at most,
    own_view_weight = 2  # and each view of this kind as this many.

    def prepare(self) -> None:
        readers = self.readers
        self.tastes = readers.taste_elsewhere  # (readers, dimensions)
        views = np.minimum(sum((other.weights > 0).sum(axis=1) for other in readers.elsewhere), self.most_views)
        own_views = (readers.strength > 0).sum(axis=1)
        self.share = views / np.maximum(views + self.own_view_weight * own_views, 1)  # (readers,)

    def propose(self) -> Proposals:
        if self.tastes.any():
            yield self.catalogue.content.space.nearest(self.tastes, self.considered), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        if not self.tastes.any():
            yield "taste", np.zeros(1)
            return
        vectors = self.catalogue.content.space.vectors.take(candidates.items, axis=0)
        cosines = (vectors @ self.tastes[:, :, None])[:, :, 0]
        yield "taste", np.maximum(cosines - self.chance_cosine, 0) * self.share[:, None]

    def explain(self, rows: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The viewed item is named with the number of its kind, counted from 1, as `arrays.pair_keys` packs them."""
        content = self.catalogue.content
        closest, named = np.zeros(len(items)), np.full(len(items), -1)
        for kind, other in enumerate(self.readers.elsewhere, 1):
            history = other.items[rows]
            cosines = (other.content.space.vectors[history] @ content.space.vectors[items][:, :, None])[:, :, 0]
            cosines *= other.weights[rows] > 0
            viewed, cosine = history[np.arange(len(rows)), cosines.argmax(axis=1)], cosines.max(axis=1)
            better = (cosine > closest) & content.share_a_subject(items, other.content, viewed)
            closest[better] = cosine[better]
            named[better] = arrays.pair_keys(np.int64(kind), viewed[better])
        return named >= 0, named
