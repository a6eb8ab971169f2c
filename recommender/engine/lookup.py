import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix


class Lookup:
    """A sparse matrix that answers as fast as a dense one. It is dense over only the columns that are in use."""

    def __init__(self, cells: Matrix, values: np.ndarray) -> None:
        """`values` has one for each stored cell. All other cells are zero."""
        used = np.zeros(cells.shape[1], bool)
        used[cells.indices] = True
        columns = np.flatnonzero(used)
        self._place = np.zeros(cells.shape[1], np.int32)
        self._place[columns] = np.arange(1, len(columns) + 1)
        self._table = np.zeros((cells.shape[0], len(columns) + 1), values.dtype)
        self._table.put(self._positions(cells), values)

    def at(self, cells: Matrix) -> np.ndarray:
        """The value in the place of each stored cell of another matrix."""
        return self._table.take(self._positions(cells))

    def _positions(self, cells: Matrix) -> np.ndarray:
        return arrays.row_offsets(cells, self._table.shape[1]) + self._place.take(cells.indices)
