"""Signals from counts and dates."""

import numpy as np

from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.log import DAY, HOUR, NOBODY, UNDATED
from recommender.engine.readers import Readers
from recommender.engine.signals.base import Measures, Proposals, Signal

YEAR = 365 * DAY


def _chart(readers: Readers, name: str) -> Matrix:
    """The same leading items for every reader. Those of small private scopes come from the group signal."""
    items, values = readers.pulse.chart(name, readers.public)
    starts = np.arange(readers.count + 1, dtype=np.int32) * len(items)
    return Matrix((np.tile(values, readers.count), np.tile(items, readers.count), starts), shape=readers.shape)


class Popular(Signal):
    name = "popular"

    def propose(self) -> Proposals:
        yield _chart(self.readers, self.name), 25

    def measure(self, candidates: Candidates) -> Measures:
        viewers = self.pulse.viewers
        theirs = np.log1p(viewers[candidates.items])
        yield "viewers", theirs
        yield "alone", viewers[candidates.items] <= 1  # A question that awaits its first answer.
        yield "posters", np.log1p(self.pulse.posters[candidates.items])
        for span in ("recent", "long"):  # Some people follow hits, and some rarities.
            usual = self.readers.mean(span, np.log1p(viewers[self.readers.history]))
            yield f"like_{span}", theirs * usual
            yield f"unlike_{span}", np.abs(theirs - usual) * (usual > 0)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.pulse.viewers[items] > 2


class Trending(Signal):
    name = "trending"

    def propose(self) -> Proposals:
        yield _chart(self.readers, self.name), 60

    def measure(self, candidates: Candidates) -> Measures:
        for name, heat in self.pulse.heat.items():
            yield name, np.log(heat[candidates.items] + 0.1)
        yield "blaze", np.log(self.pulse.heat["days"][candidates.items] + 3)
        yield "idle", np.log1p(self.pulse.idle[candidates.items] / HOUR)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return (self.pulse.viewers[items] > 1) & (self.pulse.heat["days"][items] > 1)


class Fresh(Signal):
    name = "fresh"

    def propose(self) -> Proposals:
        yield _chart(self.readers, self.name), 25

    def measure(self, candidates: Candidates) -> Measures:
        readers, created, age = self.readers, self.catalogue.created, self.pulse.age[candidates.items]
        yield "age", np.log1p(age / HOUR)
        yield "today", np.exp2(-np.minimum(age / DAY, 60))
        last_visit = np.where(readers.user == NOBODY, UNDATED, readers.times[:, 0])[:, None]
        yield "since_visit", (created[candidates.items] > last_visit) & (last_visit != UNDATED)
        away = np.log1p(self.pulse.age_of(last_visit) / DAY) * (last_visit != UNDATED)
        yield "age_after_absence", np.log1p(age / HOUR) * away  # Someone who has been away has more to catch up on.
        # How old things usually are by the time that this reader gets to them.
        lags = np.log1p(np.maximum(readers.times - created[readers.history], 0) / DAY)
        yield "unlike_their_lag", np.abs(np.log1p(age / DAY) - readers.mean("long", lags))
        yield "stirred_since_visit", (self.pulse.latest[candidates.items] > last_visit) & (last_visit != UNDATED)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.pulse.age[items] < 7 * DAY


class Era(Signal):
    """From the same time as what the reader views: new releases, the thirties, or last month's threads."""

    name = "era"

    def measure(self, candidates: Candidates) -> Measures:
        readers, age = self.readers, self.pulse.age
        theirs, viewed = np.log1p(age[candidates.items] / DAY), np.log1p(age[readers.history] / DAY)
        for span in ("last", "recent", "long"):
            usual = readers.mean(span, viewed)
            yield span, np.sqrt(np.abs(theirs - usual)) * (usual > 0)
        # These two are in years, so they say nothing about a member who was here last month.
        last_visit = readers.times[:, :1]
        dated = last_visit != UNDATED
        later = np.maximum(self.catalogue.created[candidates.items] - last_visit, 0)
        yield "after_their_time", np.tanh(later / YEAR) * dated
        away = self.pulse.age_of(last_visit)
        yield "heyday", np.log1p(np.abs(self.pulse.heyday[candidates.items] - away) / YEAR) * dated

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return np.zeros(len(items), bool)  # It shades a ranking, but is nobody's reason.
