"""A small neural network that corrects the linear blend, for what no single weight can say, such as "a close match
matters more for a rarity than for a hit"."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from recommender.engine.blend import Cases
from recommender.engine.threads import in_threads

FEWEST_CASES = 500
ENSEMBLE = 4
UNITS = 24
EPOCHS = 12
CASES_PER_STEP = 48
LEARNING_RATE = 0.008
WEIGHT_DECAY = 0.01
ADAM_BETA_1, ADAM_BETA_2, ADAM_EPSILON = 0.9, 0.99, 1e-8


@dataclass
class Network:
    inputs: np.ndarray  # (measures, units)
    biases: np.ndarray  # (units,)
    outputs: np.ndarray  # (units,)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """`values` has the measures along its last axis. Any beyond those that it was trained on are ignored."""
        hidden = values[..., : len(self.inputs)] @ self.inputs
        hidden += self.biases
        return np.maximum(hidden, 0, out=hidden) @ self.outputs

    @classmethod
    def learn(cls, cases: Cases, weights: np.ndarray) -> Self | None:
        """Return a network only if it improves on the weights alone for the users who were held back."""
        held_back = cases.held_back()
        if min(held_back.sum() * 2, (~held_back).sum()) < FEWEST_CASES:
            return None
        test, trial = cases[held_back], cls._fit(cases[~held_back], weights, EPOCHS // 2, seed=0)
        if test.loss(weights, trial(test.values)) >= test.loss(weights):
            return None
        # One network's luck shows in its picks. The mean of several is one wider network.
        members = list(in_threads(partial(cls._fit, cases, weights, EPOCHS), range(ENSEMBLE)))
        return cls(
            np.hstack([member.inputs for member in members]),
            np.hstack([member.biases for member in members]),
            np.hstack([member.outputs for member in members]) / ENSEMBLE,
        )

    @classmethod
    def _fit(cls, cases: Cases, weights: np.ndarray, epochs: int, seed: int) -> Self:
        """Adam (Kingma and Ba 2015) from a seeded start, on measures scaled to about one."""
        scale = cases.variances() ** -0.5
        start = np.random.default_rng(seed).standard_normal((len(weights), UNITS), np.float32) / len(weights) ** 0.5
        parts = [start, np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)]
        means, squares = [0 * part for part in parts], [0 * part for part in parts]
        count = len(cases) // CASES_PER_STEP
        batches = [cases[np.arange(len(cases)) % count == number] for number in range(count)] * epochs
        for step, batch in enumerate(batches, 1):
            hidden = np.maximum(batch.values @ (parts[0] * scale[:, None]) + parts[1], 0)
            error = (batch.expected(weights, hidden @ parts[2]) - batch.wanted) / len(batch)
            back = np.outer(error, parts[2]) * (hidden > 0)
            gradients = batch.values.T @ back * scale[:, None], back.sum(axis=0), error @ hidden
            for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
                gradient += WEIGHT_DECAY * part
                mean += (1 - ADAM_BETA_1) * (gradient - mean)
                square += (1 - ADAM_BETA_2) * (gradient**2 - square)
                rate = LEARNING_RATE * (1 - step / len(batches))
                part -= rate * mean / (np.sqrt(square / (1 - ADAM_BETA_2**step)) + ADAM_EPSILON)
        return cls(parts[0] * scale[:, None], parts[1], parts[2])
