"""Learns the weights: a softmax over each reader's candidates, held near the priors."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.arrays import Matrix

FIRMNESS = (300, 30, 5)  # How many cases' worth of pull the priors are tried with.
FEWEST_USERS = 60
STANDARD_ERRORS = 2  # New weights must win by more than luck.
NEWTON_STEPS = 8
ROWS_AT_ONCE = 2048  # Few enough to stay in the cache.


@dataclass
class Cases:
    """Past lists, as one row for each candidate. `wanted` is positive for what the reader went on to."""

    values: np.ndarray
    wanted: np.ndarray
    sizes: np.ndarray
    user: np.ndarray

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, kept: np.ndarray) -> Self:
        rows = np.repeat(kept, self.sizes)
        return type(self)(self.values[rows], self.wanted[rows], self.sizes[kept], self.user[kept])

    def totals(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, np.cumsum(self.sizes) - self.sizes)

    def held_back(self) -> np.ndarray:
        """The cases of a third of the users."""
        return np.unique(self.user, return_inverse=True)[1] % 3 == 0

    def spread(self) -> np.ndarray:
        """Each measure's variance among a reader's candidates, kept clear of zero."""
        return np.einsum("rm,rm->m", self.values, self.values) / len(self.values) + np.float32(0.01)

    def expected(self, weights: np.ndarray, correction: np.ndarray | float = 0) -> np.ndarray:
        """Each case's `wanted`, shared out among its candidates as the scores would have it."""
        odds = np.exp(np.clip(self.values @ weights.astype(np.float32) + correction, -30, 30))
        return odds * np.repeat(self.totals(self.wanted) / self.totals(odds), self.sizes)

    def curvature(self, expected: np.ndarray) -> np.ndarray:
        """The second derivatives of the loss, given what is `expected` under the weights."""
        starts = np.append(0, np.cumsum(self.sizes))
        means = Matrix((expected, np.arange(len(expected)), starts)) @ self.values
        means /= np.sqrt(self.totals(self.wanted))[:, None]
        parts = 1 + len(expected) // ROWS_AT_ONCE
        pieces = zip(np.array_split(self.values, parts), np.array_split(expected, parts), strict=True)
        return sum((values.T * mass @ values for values, mass in pieces), -means.T.astype(float) @ means)

    def loss(self, weights: np.ndarray, correction: np.ndarray | float = 0) -> float:
        return float(-self.wanted @ np.log(self.expected(weights, correction)))


def learn(cases: Cases, prior: np.ndarray, incumbent: np.ndarray) -> np.ndarray:
    """Whichever does best for the users who are held back: the priors, the weights in use, or new ones."""
    held_back = cases.held_back()
    if len(np.unique(cases.user)) < FEWEST_USERS:
        return incumbent
    test, train = cases[held_back], cases[~held_back]
    fits, start = {}, prior
    for firmness in FIRMNESS:
        fits[firmness] = start = _fit(train, prior, start, firmness)
    firmness = min(fits, key=lambda firmness: test.loss(fits[firmness]))
    known = min(incumbent, prior, key=test.loss)
    gains = test.totals(test.wanted * np.log(test.expected(fits[firmness]) / test.expected(known)))
    gains = np.bincount(np.unique(test.user, return_inverse=True)[1], gains)  # One user's cases are much alike.
    if gains.mean() <= STANDARD_ERRORS * gains.std() / np.sqrt(len(gains)):
        return known
    return _fit(cases, prior, fits[firmness], firmness)


def _fit(cases: Cases, prior: np.ndarray, start: np.ndarray, firmness: float) -> np.ndarray:
    """Newton's method, halving any step that overshoots."""
    pull = firmness * cases.spread()

    def cost(weights: np.ndarray) -> float:
        return cases.loss(weights) + pull @ (weights - prior) ** 2 / 2

    weights = start.astype(float)
    for _ in range(NEWTON_STEPS):
        expected = cases.expected(weights)
        slope = (expected - cases.wanted) @ cases.values + pull * (weights - prior)
        step = np.linalg.solve(cases.curvature(expected) + np.diag(pull), slope)
        if slope @ step < 0.5:
            break
        before = cost(weights)
        weights -= next((step / 2**n for n in range(8) if cost(weights - step / 2**n) < before), 0)
    return weights
