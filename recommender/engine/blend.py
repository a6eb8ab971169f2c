"""Learns the weights: a softmax over each reader's candidates, held near the priors."""

from dataclasses import dataclass
from typing import Self

import numpy as np

FIRMNESS = (300, 30)  # How many cases' worth of pull the priors are tried with.
FEWEST_CASES = 30
NEWTON_STEPS = 5


@dataclass
class Cases:
    """Past lists, as one row for each candidate. In each, `wanted` adds up to one over what the reader went on to."""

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

    def chances(self, weights: np.ndarray) -> np.ndarray:
        odds = np.exp(np.clip(self.values @ weights.astype(np.float32), -30, 30))
        return odds / np.repeat(self.totals(odds), self.sizes)

    def loss(self, weights: np.ndarray) -> float:
        return float(-self.wanted @ np.log(self.chances(weights)))


def learn(cases: Cases, prior: np.ndarray, incumbent: np.ndarray) -> np.ndarray:
    """Whichever does best for a third of the users, held back: the priors, the weights in use, or new ones."""
    held_back = np.unique(cases.user, return_inverse=True)[1] % 3 == 0
    if len(cases) < FEWEST_CASES or held_back.all():
        return incumbent
    test, train = cases[held_back], cases[~held_back]
    fits = {firmness: _fit(train, prior, prior, firmness) for firmness in FIRMNESS}
    firmness = min(fits, key=lambda firmness: test.loss(fits[firmness]))
    known = min(incumbent, prior, key=test.loss)
    if test.loss(known) <= test.loss(fits[firmness]):
        return known
    return _fit(cases, prior, fits[firmness], firmness)


def _fit(cases: Cases, prior: np.ndarray, start: np.ndarray, firmness: float) -> np.ndarray:
    """Newton's method, halving any step that overshoots."""
    pull = firmness * (np.einsum("rm,rm->m", cases.values, cases.values) / len(cases.values) + 0.01)

    def cost(weights: np.ndarray) -> float:
        return cases.loss(weights) + pull @ (weights - prior) ** 2 / 2

    weights = start.astype(float)
    for _ in range(NEWTON_STEPS):
        chances = cases.chances(weights)
        weighted = cases.values * chances[:, None]
        means = cases.totals(weighted)
        slope = (chances - cases.wanted) @ cases.values + pull * (weights - prior)
        step = np.linalg.solve(weighted.T @ cases.values - means.T @ means + np.diag(pull), slope)
        if slope @ step < 0.1:
            break
        before = cost(weights)
        weights -= next((step / 2**n for n in range(8) if cost(weights - step / 2**n) < before), 0)
    return weights
