from collections.abc import Iterable

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.lookup import Lookup
from recommender.engine.readers import Readers

SMALLEST_VARIANCE = 1e-10


class Candidates:
    """The items worth measuring for each reader: `items` is (readers, candidates), padded where `real` is false."""

    def __init__(self, readers: Readers, proposals: Iterable[tuple[Matrix, int]]) -> None:
        best = [arrays.top_per_row(readers.offerable(cells), count) for cells, count in proposals]
        rows, items = np.concatenate([arrays.rows_of(c) for c in best]), np.concatenate([c.indices for c in best])
        cells = arrays.matrix(1, rows, items, readers.shape)
        lengths = np.diff(cells.indptr)
        self.real = np.arange(max(1, lengths.max())) < lengths[:, None]
        self.items = np.zeros(self.real.shape, np.int32)
        self.items[self.real] = cells.indices
        self.share = (self.real / np.maximum(lengths, 1)[:, None]).astype(np.float32)
        # Counted from 1, so that slot 0 takes all that is no candidate.
        self._slots = Lookup(cells, np.nonzero(self.real)[1].astype(np.int16) + 1)

    def values_in(self, cells: Matrix) -> np.ndarray:
        """What a readers-by-items matrix holds for each candidate."""
        values = np.zeros((len(self.items), self.items.shape[1] + 1), np.float32)
        values.put(arrays.row_offsets(cells, values.shape[1]) + self._slots.at(cells), cells.data)
        return values[:, 1:]

    def centred(self, values: np.ndarray) -> np.ndarray:
        return (values - (values * self.share).sum(axis=1, keepdims=True)) * self.real

    def standardised(self, values: np.ndarray) -> np.ndarray:
        """Put values in standard deviations among each reader's candidates, so that one weight suits every site."""
        values = self.centred(values)
        return values / np.sqrt((values**2 * self.share).sum(axis=1, keepdims=True) + SMALLEST_VARIANCE)
