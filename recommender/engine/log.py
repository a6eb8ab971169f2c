"""Who did what, and when."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine import arrays

NOBODY = 0  # The user number of every visitor, so that together they count as one person.
UNDATED = -1e12
HOUR, DAY = 3600, 86400
STRENGTH = {"view": 1.0, "vote": 1.5, "comment": 2.0, "post": 2.0}
ABOVE_ANY_STRENGTH = 2 * max(STRENGTH.values())


@dataclass
class Log:
    """Events as parallel arrays of shape (events,), ordered by user and then by time."""

    user: np.ndarray
    item: np.ndarray
    at: np.ndarray
    strength: np.ndarray  # Of the strongest thing that the user has done with the item so far.
    until: np.ndarray  # When the user next came back to the item; infinity if never.

    @classmethod
    def of(cls, user: np.ndarray, item: np.ndarray, at: np.ndarray, strength: np.ndarray) -> Self:
        pair = arrays.pair_keys(user, item)
        order = np.argsort(np.where(at == UNDATED, UNDATED - arrays.scrambled(pair), at), kind="stable")
        order = order[np.argsort(user[order], kind="stable")]
        pair, at, strength = pair[order], at[order], strength[order]
        by_pair = np.argsort(pair, kind="stable")
        repeats = np.diff(pair[by_pair]) == 0
        until = np.full(len(at), np.inf)
        until[by_pair[:-1][repeats]] = at[by_pair[1:][repeats]]
        floor = np.cumsum(np.append(0, ~repeats))[: len(at)] * ABOVE_ANY_STRENGTH  # So each pair starts afresh.
        strength[by_pair] = np.maximum.accumulate(strength[by_pair] + floor) - floor
        return cls(user[order].astype(np.int32), item[order].astype(np.int32), at, strength.astype(np.float32), until)

    def __len__(self) -> int:
        return len(self.user)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    @property
    def is_mostly_dated(self) -> bool:
        return int(np.count_nonzero(self.at != UNDATED)) > len(self) / 2

    def events(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        return self.user, self.item, self.at, self.strength

    def as_of(self, moment: float) -> Self:
        """The latest event of each user with each item. So nobody counts twice, however often they come back."""
        return self[np.flatnonzero((self.at <= moment) & (self.until > moment))]

    def steps_back(self) -> np.ndarray:
        """For each event, how many of its user's come after it."""
        return np.cumsum(np.bincount(self.user))[self.user] - np.arange(len(self)) - 1

    def involving(self, users: np.ndarray) -> np.ndarray:
        return np.isin(self.user, users, kind="table")

    def with_histories(self, users: np.ndarray, histories: Self) -> Self:
        """Return the log with all that `users` did replaced by `histories`."""
        others = self[np.flatnonzero(~self.involving(users))]
        places = np.searchsorted(others.user, histories.user)
        columns = zip(vars(others).values(), vars(histories).values(), strict=True)
        return type(self)(*(np.insert(old, places, new) for old, new in columns))


def joined(parts: list[tuple[np.ndarray, ...]]) -> Log:
    """One log from several sets of (user, item, at, strength)."""
    nothing = np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0), np.zeros(0, np.float32)
    return Log.of(*map(np.concatenate, zip(nothing, *parts, strict=True)))
