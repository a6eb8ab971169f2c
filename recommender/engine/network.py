"""A small neural network that corrects the linear blend, for what no single weight can say, such as "a close match
matters more for a rarity than for a hit"."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.blend import Cases

FEWEST_CASES = 500
UNITS = 40
EPOCHS = 12
CASES_PER_STEP = 48
RATE = 0.008
DECAY = 0.01


@dataclass
class Network:
    inputs: np.ndarray  # Measures by units.
    biases: np.ndarray
    outputs: np.ndarray

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """`values` has the measures along its last axis. Any beyond those that it was trained on are ignored."""
        hidden = values[..., : len(self.inputs)] @ self.inputs
        hidden += self.biases
        return np.maximum(hidden, 0, out=hidden) @ self.outputs

    @classmethod
    def learn(cls, cases: Cases, weights: np.ndarray) -> Self | None:
        """None unless it improves on the weights alone for the users who were held back."""
        held_back = cases.held_back()
        if min(held_back.sum() * 2, (~held_back).sum()) < FEWEST_CASES:
            return None
        test, trial = cases[held_back], cls._fit(cases[~held_back], weights, EPOCHS // 2)
        return cls._fit(cases, weights, EPOCHS) if test.loss(weights, trial(test.values)) < test.loss(weights) else None

    @classmethod
    def _fit(cls, cases: Cases, weights: np.ndarray, epochs: int) -> Self:
        """Adam (Kingma and Ba 2015) from a seeded start, on measures scaled to about one."""
        scale = cases.spread() ** -0.5
        start = np.random.default_rng(0).standard_normal((len(weights), UNITS), np.float32) / len(weights) ** 0.5
        parts = [start, np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)]
        means, squares = [0 * part for part in parts], [0 * part for part in parts]
        count = len(cases) // CASES_PER_STEP
        batches = [cases[np.arange(len(cases)) % count == number] for number in range(count)] * epochs
        for step, batch in enumerate(batches, 1):
            hidden = np.maximum(batch.values @ (parts[0] * scale[:, None]) + parts[1], 0)
            error = (batch.expected(weights, hidden @ parts[2]) - batch.wanted) / len(batch)
            back = np.outer(error, parts[2]) * (hidden > 0)
            slopes = batch.values.T @ back * scale[:, None], back.sum(axis=0), error @ hidden
            for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
                slope += DECAY * part
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                part -= RATE * (1 - step / len(batches)) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        return cls(parts[0] * scale[:, None], parts[1], parts[2])
