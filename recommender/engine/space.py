"""Unit vectors for items, and a quick search among them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix

ITEMS_PER_CELL = 1500


@dataclass
class Space:
    vectors: np.ndarray
    centres: np.ndarray  # Similar vectors share a cell, so that a search need not read them all.
    cell: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray) -> Self:
        """The cells come from a few rounds of spherical k-means on a sample."""
        count = 1 + len(vectors) // ITEMS_PER_CELL
        sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: 200 * count]]
        centres = sample[:count]
        for _ in range(5):
            cell = (sample @ centres.T).argmax(axis=1)
            centres = arrays.unit(arrays.matrix(1, cell, np.arange(len(sample)), (count, len(sample))) @ sample)
        return cls(vectors, centres, (vectors @ centres.T).argmax(axis=1).astype(np.int16))

    def with_vectors(self, items: np.ndarray, vectors: np.ndarray) -> Self:
        cell = arrays.placed(self.cell, items, (vectors @ self.centres.T).argmax(axis=1))
        return type(self)(arrays.placed(self.vectors, items, vectors), self.centres, cell)

    def nearest(self, queries: np.ndarray, count: int) -> Matrix:
        """For each query, the nearest items in its cell. On a small site, that is all of them."""
        cells = np.where(queries.any(axis=1), (arrays.unit(queries) @ self.centres.T).argmax(axis=1), -1)
        found = [(np.zeros(0), np.zeros(0), np.zeros(0))]
        for cell in np.unique(cells[cells >= 0]).tolist():
            rows, items = np.flatnonzero(cells == cell), np.flatnonzero(self.cell == cell)
            cosines = arrays.unit(queries[rows]) @ self.vectors.take(items, axis=0).T
            best = arrays.largest(cosines, count)
            values = 2 + np.take_along_axis(cosines, best, axis=1)
            found.append((values.ravel(), np.repeat(rows, best.shape[1]), items[best].ravel()))
        values, rows, items = map(np.concatenate, zip(*found, strict=True))
        return arrays.matrix(values, rows, items, (len(queries), len(self.cell)))
