"""The site at one moment: counts that are cheap enough to redo after every view."""

from functools import cached_property

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.catalogue import Catalogue
from recommender.engine.collaborative import Collaborative
from recommender.engine.log import DAY, HOUR, NOBODY, UNDATED, Log

HALF_LIVES = {"hours": 4 * HOUR, "days": 2 * DAY, "weeks": 30 * DAY}
OLDEST = 100 * 365 * DAY
PEOPLE_PER_ITEM = 30
ASKED_FIRST = 3  # Of those, as one of them usually settles it.
ITEMS_PER_PERSON = 50
ITEMS_PER_SCOPE = 100
LEADING_ITEMS = 300
ITEMS_PER_AUTHOR = 10
NEIGHBOURS_PER_SCOPE = 20
NEIGHBOUR_SHRINKAGE = 10
MOST_HALF_LIVES = 60  # Beyond this, a float32 would underflow.
TIE_BREAK_SCALE = 2**35  # Brings a 31-bit hash under a sixteenth.
HIT_EXPONENT, ACTIVITY_EXPONENT, ACTIVITY_SHRINKAGE = -0.25, -0.5, 5.0


class Counts:
    """Counts for each item, of shape (items,), and for each user and scope.

    `past` has each user's latest event with each item, up to `now`.
    `own` also has those that may sway nobody else's picks. It is read only as a reader's own history.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        collaborative: Collaborative,
        past: Log,
        own: Log,
        now: float,
        users: int,
        scopes: int,
    ) -> None:
        self.catalogue, self.collaborative, self.past, self.now = catalogue, collaborative, past, now
        self.users, self.scopes, self.items = users, scopes, len(catalogue)
        self.starts = arrays.starts_of(past.user, users)
        self.own, self.own_starts = own, self.starts if own is past else arrays.starts_of(own.user, users)
        self.activity = np.diff(self.starts)
        self.exists = (catalogue.created <= now) & (catalogue.scope >= 0) & catalogue.present
        self.viewers = self._total(None)
        self.posters = self._total(past.strength > 1)
        self.event_age = self.age_of(past.at)
        weights = past.strength * (past.at != UNDATED)
        decayed = {
            name: weights * np.exp2(np.maximum(-self.event_age / half_life, -MOST_HALF_LIVES))
            for name, half_life in HALF_LIVES.items()
        }
        self.decayed_views = {name: self._total(values) for name, values in decayed.items()}
        latest = catalogue.created.copy()
        np.maximum.at(latest, past.item, past.at)
        self.latest, self.age, self.idle = latest, self.age_of(catalogue.created), self.age_of(latest)
        # One rough order for choosing candidates, whatever the pace of the site.
        self.hotness = self._total(1 / (HOUR + self.event_age)) + 1 / (HOUR + self.age)
        self._leaders: dict[tuple[str, bytes], tuple[np.ndarray, np.ndarray]] = {}

    def age_of(self, times: np.ndarray) -> np.ndarray:
        return np.where(times == UNDATED, OLDEST, np.clip(self.now - times, 0, OLDEST)).astype(np.float32)

    def _total(self, weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(self.past.item, weights, self.items).astype(np.float32)

    @cached_property
    def mean_view_age(self) -> np.ndarray:
        """How long ago each item's views were, on average."""
        return self._total(self.event_age) / np.maximum(self.viewers, 1)

    @cached_property
    def scope_decayed_views(self) -> np.ndarray:
        return np.bincount(self.catalogue.scope, self.decayed_views["days"], self.scopes)

    @cached_property
    def scope_size(self) -> np.ndarray:
        return np.bincount(self.catalogue.scope, self.exists, self.scopes)

    def leaders(self, name: str, public: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The leading items of the `public` scopes, and their values."""
        if (key := (name, public.tobytes())) not in self._leaders:
            values = {"popular": self.viewers + 1, "trending": self.hotness, "fresh": 1 / (HOUR + self.age)}[name]
            items = arrays.largest(np.where(self.exists & public[self.catalogue.scope], values, -1), LEADING_ITEMS)
            self._leaders[key] = items.astype(np.int32), values[items]
        return self._leaders[key]

    @cached_property
    def neighbours(self) -> Matrix:
        """Scopes by the scopes to which people moved on from them, as shares."""
        scope = self.catalogue.scope[self.past.item]
        moves = np.flatnonzero((np.diff(self.past.user) == 0) & (np.diff(scope) != 0))
        counts = arrays.matrix(1, scope[moves], scope[moves + 1], (self.scopes, self.scopes))
        counts += counts.T
        return arrays.top_per_row(
            arrays.scaled(counts, 1 / (counts.sum(axis=1) + NEIGHBOUR_SHRINKAGE)), NEIGHBOURS_PER_SCOPE
        )

    @cached_property
    def by_scope(self) -> Matrix:
        return self._hottest_by(self.catalogue.scope, self.scopes, ITEMS_PER_SCOPE)

    @cached_property
    def by_author(self) -> Matrix:
        return self._hottest_by(
            np.where(self.catalogue.author == NOBODY, -1, self.catalogue.author), self.users, ITEMS_PER_AUTHOR
        )

    def _hottest_by(self, key: np.ndarray, count: int, each: int) -> Matrix:
        items = np.flatnonzero(self.exists & (key >= 0))
        return arrays.top_per_row(arrays.matrix(self.hotness[items], key[items], items, (count, self.items)), each)

    @cached_property
    def latest_people(self) -> Matrix:
        """Items by the people who came last, weighted so that a shared rarity says more than a shared hit."""
        past = self.past
        chance = 1 + arrays.scrambled(np.arange(len(past))) / TIE_BREAK_SCALE  # Decides among undated events.
        recency = (past.user != NOBODY) * past.strength * chance / (HOUR + self.event_age)
        people = arrays.top_per_row(self._by_user(recency).T.tocsr(), PEOPLE_PER_ITEM)
        people = arrays.with_data(people, people.data > 0)
        return arrays.scaled(
            people, (self.viewers + 1) ** HIT_EXPONENT, (self.activity + ACTIVITY_SHRINKAGE) ** ACTIVITY_EXPONENT
        )

    @cached_property
    def latest_items(self) -> Matrix:
        return arrays.only(self._by_user(self.past.strength), self.past.steps_back() < ITEMS_PER_PERSON)

    def share_a_viewer(self, one: np.ndarray, other: np.ndarray, besides: np.ndarray) -> np.ndarray:
        """For pairs of items, whether someone who wrote neither viewed both. The rarer's latest people are asked."""
        rarer, commoner = np.where(self.viewers[one] <= self.viewers[other], (one, other), (other, one))
        people, author = self.latest_people[rarer], self.catalogue.author
        pair, person = arrays.rows_of(people), people.indices
        shared, first = np.zeros(len(one), bool), np.arange(people.nnz) - people.indptr[pair] < ASKED_FIRST
        for turn in (first, ~first):
            asked = np.flatnonzero(turn & ~shared[pair])
            of, who = pair[asked], person[asked]
            counts = (who != author[one[of]]) & (who != author[other[of]]) & (who != besides[of]) & (who != NOBODY)
            shared[of[counts & self.has_viewed(who, commoner[of])]] = True
        return shared

    def has_viewed(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        if not len(self._visits):
            return np.zeros(len(users), bool)
        wanted = arrays.pair_keys(users, items)
        return self._visits.take(np.searchsorted(self._visits, wanted), mode="clip") == wanted

    @cached_property
    def _visits(self) -> np.ndarray:
        return np.sort(arrays.pair_keys(self.past.user, self.past.item))

    def _by_user(self, values: np.ndarray) -> Matrix:
        return Matrix((values.astype(np.float32), self.past.item, self.starts), shape=(self.users, self.items))
