import numpy as np

from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.readers import Readers
from recommender.engine.signals import SIGNALS

Weights = dict[str, dict[str, float]]  # By signal, then by measure.


def flat(weights: Weights) -> np.ndarray:
    return np.array([weight for measures in weights.values() for weight in measures.values()], np.float32)


def shaped_like(weights: Weights, values: np.ndarray) -> Weights:
    numbers = iter(values.tolist())
    return {signal: {measure: next(numbers) for measure in measures} for signal, measures in weights.items()}


class Evidence:
    """All that the weighted signals say of a batch of readers. `values` is (measures, readers, candidates)."""

    def __init__(self, readers: Readers, weights: Weights, shortlists: Matrix | None = None) -> None:
        """If `shortlists` is given, it holds the candidates, and the signals propose none."""
        self.readers = readers
        self.signals = [SIGNALS[name](readers, measures) for name, measures in weights.items()]
        proposals = (found for signal in self.signals for found in signal.propose())
        self.candidates = Candidates(readers, proposals if shortlists is None else [(shortlists, shortlists.nnz)])
        self.values = np.empty((len(flat(weights)), *self.candidates.items.shape), np.float32)
        layers = iter(self.values)
        for signal in self.signals:
            measures = dict(signal.measure(self.candidates))
            for name in weights[signal.name]:
                next(layers)[:] = measures[name]
        self.values -= np.einsum("mrc,rc->mr", self.values, self.candidates.share)[:, :, None]
