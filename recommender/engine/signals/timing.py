"""Signals from counts and dates."""

import numpy as np

from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.counts import MOST_HALF_LIVES
from recommender.engine.log import DAY, HOUR, NOBODY, UNDATED
from recommender.engine.readers import Readers
from recommender.engine.records import Reason
from recommender.engine.signals.base import Family, Measures, Proposals, Signal

YEAR = 365 * DAY


def _leaders(readers: Readers, name: str) -> Matrix:
    """The same leading items for every reader. Those of small private scopes come from the group signal."""
    items, values = readers.counts.leaders(name, readers.public)
    starts = np.arange(readers.count + 1, dtype=np.int32) * len(items)
    return Matrix((np.tile(values, readers.count), np.tile(items, readers.count), starts), shape=readers.shape)


class Popular(Signal):
    """Many people have viewed the item."""

    name = "popular"
    reason = Reason.POPULAR
    priors = {
        "forum": {"viewers": 0.02, "alone": 0.0, "like_long": 0.0},
        "library": {"viewers": 0.25, "posters": 0.0, "unlike_recent": -0.15, "unlike_long": 0.0},
        "scopes": {"viewers": 0.3, "unlike_long": 0.0},
        "related": {"viewers": 0.1},
    }
    proposed = 25
    fewest_viewers = 3  # For the reason to be true.

    def propose(self) -> Proposals:
        yield _leaders(self.readers, self.name), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        viewers = self.counts.viewers
        theirs = np.log1p(viewers[candidates.items])
        yield "viewers", theirs
        yield "alone", viewers[candidates.items] <= 1  # A question that awaits its first answer.
        yield "posters", np.log1p(self.counts.posters[candidates.items])
        for span in ("recent", "long"):  # Some people follow hits, and some rarities.
            usual = self.readers.mean(span, np.log1p(viewers[self.readers.history]))
            yield f"like_{span}", theirs * usual
            yield f"unlike_{span}", np.abs(theirs - usual) * (usual > 0)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.counts.viewers[items] >= self.fewest_viewers


class Trending(Signal):
    """People have viewed the item lately."""

    name = "trending"
    reason = Reason.TRENDING
    family = Family.FRESHNESS
    priors = {
        "forum": {"hours": 0.02, "days": 0.04, "weeks": 0.0, "days_smoothed": 0.02, "idle": -0.05},
        "library": {"hours": 0.0, "days": 0.05, "weeks": 0.05, "idle": 0.0},
        "scopes": {"hours": 0.15, "days": 0.15, "weeks": 0.25, "idle": 0.0},
    }
    proposed = 60
    light_smoothing, heavy_smoothing = 0.1, 3  # In views. The second tells only busy items apart.

    def propose(self) -> Proposals:
        yield _leaders(self.readers, self.name), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        for name, decayed_views in self.counts.decayed_views.items():
            yield name, np.log(decayed_views[candidates.items] + self.light_smoothing)
        yield "days_smoothed", np.log(self.counts.decayed_views["days"][candidates.items] + self.heavy_smoothing)
        yield "idle", np.log1p(self.counts.idle[candidates.items] / HOUR)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return (self.counts.viewers[items] > 1) & (self.counts.decayed_views["days"][items] > 1)


class Fresh(Signal):
    """The item is new, or new to the reader."""

    name = "fresh"
    reason = Reason.FRESH
    family = Family.FRESHNESS
    priors = {
        "forum": {
            "age": -0.09,
            "age_after_absence": 0.0,
            "today": 0.0,
            "since_visit": 0.07,
            "active_since_visit": 0.04,
            "unusual_delay": 0.0,
        },
        "library": {"age": -0.05, "today": 0.5},
    }
    proposed = 25
    new_for = 7 * DAY

    def propose(self) -> Proposals:
        yield _leaders(self.readers, self.name), self.proposed

    def measure(self, candidates: Candidates) -> Measures:
        readers, created, age = self.readers, self.catalogue.created, self.counts.age[candidates.items]
        yield "age", np.log1p(age / HOUR)
        yield "today", np.exp2(-np.minimum(age / DAY, MOST_HALF_LIVES))
        last_visit = np.where(readers.user == NOBODY, UNDATED, readers.times[:, 0])[:, None]
        yield "since_visit", (created[candidates.items] > last_visit) & (last_visit != UNDATED)
        away = np.log1p(self.counts.age_of(last_visit) / DAY) * (last_visit != UNDATED)
        yield "age_after_absence", np.log1p(age / HOUR) * away  # Someone who has been away has more to catch up on.
        # How old things usually are by the time that this reader gets to them.
        lags = np.log1p(np.maximum(readers.times - created[readers.history], 0) / DAY)
        yield "unusual_delay", np.abs(np.log1p(age / DAY) - readers.mean("long", lags))
        yield "active_since_visit", (self.counts.latest[candidates.items] > last_visit) & (last_visit != UNDATED)

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.counts.age[items] < self.new_for


class Era(Signal):
    """The item is from the same time as what the reader views: new releases, the thirties, or last month's threads."""

    name = "era"
    reason = Reason.NONE
    family = Family.FRESHNESS
    priors = {
        "library": {"last": -0.2, "recent": 0.0, "long": 0.0, "after_their_time": -0.5, "mean_view_age": -0.1},
    }

    def measure(self, candidates: Candidates) -> Measures:
        readers, age = self.readers, self.counts.age
        theirs, viewed = np.log1p(age[candidates.items] / DAY), np.log1p(age[readers.history] / DAY)
        for span in ("last", "recent", "long"):
            usual = readers.mean(span, viewed)
            yield span, np.sqrt(np.abs(theirs - usual)) * (usual > 0)
        # These two are in years, so they say nothing about a member who was here last month.
        last_visit = readers.times[:, :1]
        dated = last_visit != UNDATED
        later = np.maximum(self.catalogue.created[candidates.items] - last_visit, 0)
        yield "after_their_time", np.tanh(later / YEAR) * dated
        away = self.counts.age_of(last_visit)
        yield "mean_view_age", np.log1p(np.abs(self.counts.mean_view_age[candidates.items] - away) / YEAR) * dated

    def holds(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        return np.zeros(len(items), bool)  # It shades a ranking, but is nobody's reason.
