"""Unit vectors for items, and a quick search among them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix

ITEMS_PER_CELL = 1500
VECTORS_AT_ONCE = 4096
SAMPLE_PER_CELL = 200
K_MEANS_ROUNDS = 5
COSINE_OFFSET = 2  # Makes every cosine positive, as a proposal must be.


@dataclass
class Space:
    vectors: np.ndarray  # (items, dimensions)
    centres: np.ndarray  # (cells, dimensions). Similar vectors share a cell, so that a search need not read them all.
    cell: np.ndarray  # (items,)

    @classmethod
    def of(cls, vectors: np.ndarray) -> Self:
        """The cells come from a few rounds of spherical k-means on a sample."""
        count = 1 + len(vectors) // ITEMS_PER_CELL
        sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: SAMPLE_PER_CELL * count]]
        centres = sample[:count]
        for _ in range(K_MEANS_ROUNDS):
            cell = _closest(sample, centres)
            centres = arrays.unit(arrays.matrix(1, cell, np.arange(len(sample)), (count, len(sample))) @ sample)
        return cls(vectors, centres, _closest(vectors, centres))

    def with_vectors(self, items: np.ndarray, vectors: np.ndarray) -> Self:
        cell = arrays.placed(self.cell, items, _closest(vectors, self.centres))
        return type(self)(arrays.placed(self.vectors, items, vectors), self.centres, cell)

    @cached_property
    def members(self) -> list[np.ndarray]:
        """Each cell's items."""
        order = np.argsort(self.cell, kind="stable")
        return np.split(order, np.searchsorted(self.cell[order], np.arange(1, len(self.centres))))

    def nearest(self, queries: np.ndarray, count: int) -> Matrix:
        """For each query, the nearest items in its cell. On a small site, that is all of them."""
        queries = arrays.unit(queries)
        cells = np.where(queries.any(axis=1), _closest(queries, self.centres), -1)
        found, values = np.zeros((len(queries), count), np.int32), np.zeros((len(queries), count), np.float32)
        for cell in np.unique(cells[cells >= 0]).tolist():
            rows, items = np.flatnonzero(cells == cell), self.members[cell]
            cosines = queries[rows] @ self.vectors.take(items, axis=0).T
            best = arrays.largest(cosines, count)
            found[rows, : best.shape[1]] = items[best]
            values[rows, : best.shape[1]] = COSINE_OFFSET + cosines[np.arange(len(rows))[:, None], best]
        return arrays.matrix(
            values[values > 0], np.nonzero(values)[0], found[values > 0], (len(queries), len(self.cell))
        )


def _closest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    parts = np.array_split(vectors, 1 + len(vectors) // VECTORS_AT_ONCE)
    return np.concatenate([(part @ centres.T).argmax(axis=1) for part in parts]).astype(np.int16)
