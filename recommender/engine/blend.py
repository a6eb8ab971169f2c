"""Learns the weights: a softmax over each reader's candidates, held near the priors."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recommender.engine.arrays import Matrix

L2_STRENGTHS = (300, 30, 5)  # Towards the priors, in cases' worth. Each is tried.
BALANCE_L2_STRENGTH = 10
LEAST_SCALE = 0.05  # No family of signals is switched off, or reversed.
FEWEST_USERS = 60
STANDARD_ERRORS = 2  # New weights must win by more than luck.
NEWTON_STEPS = 8
MOST_HALVINGS = 8
SMALLEST_GAIN = 0.5  # In log likelihood. A step that promises less is not taken.
LARGEST_LOGIT = 30
SMALLEST_VARIANCE = 0.1  # So that a measure which seldom varies is not given a huge weight by a few cases.
HELD_BACK_ONE_IN = 3
ROWS_AT_ONCE = 2048  # Few enough to stay in the cache.


@dataclass
class Cases:
    """Past lists, as one row for each candidate. `wanted` is positive for what the reader went on to."""

    values: np.ndarray  # (rows, measures)
    wanted: np.ndarray  # (rows,)
    sizes: np.ndarray  # (cases,): how many rows each has.
    user: np.ndarray  # (cases,)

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
        return np.unique(self.user, return_inverse=True)[1] % HELD_BACK_ONE_IN == 0

    def variances(self) -> np.ndarray:
        """Each measure's variance among a reader's candidates, kept clear of zero."""
        return np.einsum("rm,rm->m", self.values, self.values) / len(self.values) + np.float32(SMALLEST_VARIANCE)

    def expected(self, weights: np.ndarray, correction: np.ndarray | float = 0) -> np.ndarray:
        """Each case's `wanted`, shared out among its candidates as the scores would have it."""
        odds = np.exp(np.clip(self.values @ weights.astype(np.float32) + correction, -LARGEST_LOGIT, LARGEST_LOGIT))
        return odds * np.repeat(self.totals(self.wanted) / self.totals(odds), self.sizes)

    def hessian(self, expected: np.ndarray) -> np.ndarray:
        """The second derivatives of the loss, given what is `expected` under the weights."""
        starts = np.append(0, np.cumsum(self.sizes))
        means = Matrix((expected, np.arange(len(expected)), starts)) @ self.values
        means /= np.sqrt(self.totals(self.wanted))[:, None]
        parts = 1 + len(expected) // ROWS_AT_ONCE
        pieces = zip(np.array_split(self.values, parts), np.array_split(expected, parts), strict=True)
        return sum((values.T * mass @ values for values, mass in pieces), -means.T.astype(float) @ means)

    def loss(self, weights: np.ndarray, correction: np.ndarray | float = 0) -> float:
        return float(-self.wanted @ np.log(self.expected(weights, correction)))


def balanced(cases: Cases, prior: np.ndarray, family: np.ndarray) -> np.ndarray:
    """Scale the priors by one number for each family of measures, which a few dozen cases are enough to learn."""
    by_family = prior[:, None] * (family[:, None] == np.unique(family))  # (measures, families)
    as_they_are = np.ones(by_family.shape[1])
    scales = _fit(replace(cases, values=cases.values @ by_family), as_they_are, as_they_are, BALANCE_L2_STRENGTH)
    return by_family @ np.maximum(scales, LEAST_SCALE)


def learn(cases: Cases, prior: np.ndarray, incumbent: np.ndarray) -> np.ndarray:
    """Return the weights that do best for the held-back users: the priors, the weights in use, or new ones."""
    held_back = cases.held_back()
    if len(np.unique(cases.user)) < FEWEST_USERS:
        return prior
    test, train = cases[held_back], cases[~held_back]
    fits, start = {}, prior
    for l2_strength in L2_STRENGTHS:
        fits[l2_strength] = start = _fit(train, prior, start, l2_strength)
    l2_strength = min(fits, key=lambda l2_strength: test.loss(fits[l2_strength]))
    known = min(incumbent, prior, key=test.loss)
    gains = test.totals(test.wanted * np.log(test.expected(fits[l2_strength]) / test.expected(known)))
    gains = np.bincount(np.unique(test.user, return_inverse=True)[1], gains)  # One user's cases are much alike.
    if gains.mean() <= STANDARD_ERRORS * gains.std() / np.sqrt(len(gains)):
        return known
    return _fit(cases, prior, fits[l2_strength], l2_strength)


def _fit(cases: Cases, prior: np.ndarray, start: np.ndarray, l2_strength: float) -> np.ndarray:
    """Newton's method, halving any step that overshoots."""
    l2 = l2_strength * cases.variances()

    def cost(weights: np.ndarray) -> float:
        return cases.loss(weights) + l2 @ (weights - prior) ** 2 / 2

    weights = start.astype(float)
    for _ in range(NEWTON_STEPS):
        expected = cases.expected(weights)
        gradient = (expected - cases.wanted) @ cases.values + l2 * (weights - prior)
        step = np.linalg.solve(cases.hessian(expected) + np.diag(l2), gradient)
        if gradient @ step < SMALLEST_GAIN:
            break
        before = cost(weights)
        weights -= next((step / 2**n for n in range(MOST_HALVINGS) if cost(weights - step / 2**n) < before), 0)
    return weights
