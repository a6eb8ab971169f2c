"""The site at one moment: counts that are cheap enough to redo after every view."""

from functools import cached_property

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.catalogue import Catalogue
from recommender.engine.habits import Habits
from recommender.engine.log import DAY, HOUR, NOBODY, UNDATED, Log

HALF_LIVES = {"hours": 4 * HOUR, "days": 2 * DAY, "weeks": 30 * DAY}
OLDEST = 100 * 365 * DAY
PEOPLE_PER_ITEM = 30
ASKED_FIRST = 3  # Of those, as one of them usually settles it.
ITEMS_PER_PERSON = 50
ITEMS_PER_SHELF = 100
ITEMS_PER_CHART = 300


class Pulse:
    """`past` has each user's latest event with each item, up to `now`.

    `own` also has those that may sway nobody else's picks. It is read only as a reader's own history.
    """

    def __init__(
        self, catalogue: Catalogue, habits: Habits, past: Log, own: Log, now: float, users: int, scopes: int
    ) -> None:
        self.catalogue, self.habits, self.past, self.now = catalogue, habits, past, now
        self.users, self.scopes, self.items = users, scopes, len(catalogue)
        self.starts = arrays.starts_of(past.user, users)
        self.own, self.own_starts = own, self.starts if own is past else arrays.starts_of(own.user, users)
        self.activity = np.diff(self.starts)
        self.exists = (catalogue.created <= now) & (catalogue.scope >= 0) & catalogue.present
        self.viewers = self._total(None)
        self.posters = self._total(past.strength > 1)
        self.event_age = self.age_of(past.at)
        weights = past.strength * (past.at != UNDATED)
        warmth = {name: weights * np.exp2(np.maximum(-self.event_age / half, -60)) for name, half in HALF_LIVES.items()}
        self.heat = {name: self._total(values) for name, values in warmth.items()}
        latest = catalogue.created.copy()
        np.maximum.at(latest, past.item, past.at)
        self.latest, self.age, self.idle = latest, self.age_of(catalogue.created), self.age_of(latest)
        # One rough order for choosing candidates, whatever the pace of the site.
        self.buzz = self._total(1 / (HOUR + self.event_age)) + 1 / (HOUR + self.age)
        self._charts: dict[tuple[str, bytes], tuple[np.ndarray, np.ndarray]] = {}

    def age_of(self, times: np.ndarray) -> np.ndarray:
        return np.where(times == UNDATED, OLDEST, np.clip(self.now - times, 0, OLDEST)).astype(np.float32)

    def _total(self, weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(self.past.item, weights, self.items).astype(np.float32)

    @cached_property
    def heyday(self) -> np.ndarray:
        """How long ago each item's views were, on average."""
        return self._total(self.event_age) / np.maximum(self.viewers, 1)

    @cached_property
    def scope_heat(self) -> np.ndarray:
        return np.bincount(self.catalogue.scope, self.heat["days"], self.scopes)

    @cached_property
    def scope_size(self) -> np.ndarray:
        return np.bincount(self.catalogue.scope, self.exists, self.scopes)

    def chart(self, name: str, public: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The leading items of the `public` scopes, and their values."""
        if (key := (name, public.tobytes())) not in self._charts:
            values = {"popular": self.viewers + 1, "trending": self.buzz, "fresh": 1 / (HOUR + self.age)}[name]
            items = arrays.largest(np.where(self.exists & public[self.catalogue.scope], values, -1), ITEMS_PER_CHART)
            self._charts[key] = items.astype(np.int32), values[items]
        return self._charts[key]

    @cached_property
    def neighbours(self) -> Matrix:
        """Scopes by the scopes to which people moved on from them, as shares."""
        scope = self.catalogue.scope[self.past.item]
        moves = np.flatnonzero((np.diff(self.past.user) == 0) & (np.diff(scope) != 0))
        counts = arrays.matrix(1, scope[moves], scope[moves + 1], (self.scopes, self.scopes))
        counts += counts.T
        return arrays.strongest(arrays.scaled(counts, 1 / (counts.sum(axis=1) + 10)), 20)

    @cached_property
    def by_scope(self) -> Matrix:
        return self._shelves(self.catalogue.scope, self.scopes, ITEMS_PER_SHELF)

    @cached_property
    def by_author(self) -> Matrix:
        return self._shelves(np.where(self.catalogue.author == NOBODY, -1, self.catalogue.author), self.users, 10)

    def _shelves(self, shelf: np.ndarray, count: int, each: int) -> Matrix:
        items = np.flatnonzero(self.exists & (shelf >= 0))
        return arrays.strongest(arrays.matrix(self.buzz[items], shelf[items], items, (count, self.items)), each)

    @cached_property
    def latest_people(self) -> Matrix:
        """Items by the people who came last, weighted so that a shared rarity says more than a shared hit."""
        past = self.past
        chance = 1 + arrays.scrambled(np.arange(len(past))) / 2**35  # Decides among undated events.
        recency = (past.user != NOBODY) * past.strength * chance / (HOUR + self.event_age)
        people = arrays.strongest(self._by_user(recency).T.tocsr(), PEOPLE_PER_ITEM)
        people = arrays.with_data(people, people.data > 0)
        return arrays.scaled(people, (self.viewers + 1) ** -0.25, (self.activity + 5.0) ** -0.5)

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
            shared[of[counts & self._has_viewed(who, commoner[of])]] = True
        return shared

    def _has_viewed(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        wanted = users.astype(np.int64) << 32 | items
        return self._visits.take(np.searchsorted(self._visits, wanted), mode="clip") == wanted

    @cached_property
    def _visits(self) -> np.ndarray:
        return np.sort(self.past.user.astype(np.int64) << 32 | self.past.item)

    def _by_user(self, values: np.ndarray) -> Matrix:
        return Matrix((values.astype(np.float32), self.past.item, self.starts), shape=(self.users, self.items))
