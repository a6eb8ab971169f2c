"""Array idioms that the engine shares."""

from typing import TypeAlias

import numpy as np
from scipy import linalg, sparse

Matrix: TypeAlias = sparse.csr_array

EPSILON = 1e-9  # Keeps a divisor clear of zero.
SVD_OVERSAMPLING = 16
NEGLIGIBLE_VARIANCE = 1e-5  # As a share of the leading axis's.
LOW_BITS = 32  # Of a 64-bit key that packs two numbers.


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), EPSILON)


def pair_keys(first: np.ndarray | np.integer, second: np.ndarray) -> np.ndarray:
    """Pack two arrays of numbers into one, which sorts by the first and then by the second."""
    return first.astype(np.int64) << LOW_BITS | second


def matrix(values: np.ndarray | float, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Matrix:
    """Build a sparse matrix from its cells. Values for the same cell are added."""
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows)).copy()
    return Matrix((data, (rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False))), shape=shape)


def starts_of(rows: np.ndarray, count: int) -> np.ndarray:
    """Where each of `count` rows begins in the sorted `rows`, and where the last ends."""
    return np.searchsorted(rows, np.arange(count + 1, dtype=rows.dtype)).astype(np.int32)


def rows_of(cells: Matrix) -> np.ndarray:
    return np.repeat(np.arange(cells.shape[0], dtype=np.int32), np.diff(cells.indptr))


def row_offsets(cells: Matrix, width: int) -> np.ndarray:
    """For each stored cell, where its row begins in a flattened array that is `width` wide."""
    return np.repeat(np.arange(cells.shape[0]) * width, np.diff(cells.indptr))


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges that begin at `starts`, one after another."""
    positions = np.repeat((starts - np.cumsum(lengths, dtype=np.int32) + lengths).astype(np.int32), lengths)
    positions += np.arange(len(positions), dtype=np.int32)
    return positions


def with_data(cells: Matrix, data: np.ndarray) -> Matrix:
    return Matrix((data.astype(np.float32, copy=False), cells.indices.copy(), cells.indptr), shape=cells.shape)


def scaled(cells: Matrix, rows: np.ndarray | None = None, columns: np.ndarray | None = None) -> Matrix:
    data = cells.data if rows is None else cells.data * np.repeat(rows.astype(np.float32), np.diff(cells.indptr))
    return with_data(cells, data if columns is None else data * columns.astype(np.float32)[cells.indices])


def unit_rows(cells: Matrix) -> Matrix:
    return scaled(cells, np.maximum(with_data(cells, cells.data**2).sum(axis=1), EPSILON**2) ** -0.5)


def only(cells: Matrix, kept: np.ndarray) -> Matrix:
    positions = np.flatnonzero(kept)
    starts = np.searchsorted(positions, cells.indptr).astype(np.int32)
    return Matrix((cells.data.take(positions), cells.indices.take(positions), starts), shape=cells.shape)


def top_per_row(cells: Matrix, count: int) -> Matrix:
    """The `count` largest values of each row. None may be negative."""
    lengths = np.diff(cells.indptr)
    if lengths.max(initial=0) <= count:
        return cells
    # Positive floats order as their bits do, so row, value and position fit in one key and need one plain sort.
    position_bits = int(lengths.max()).bit_length()
    spare = max(0, len(lengths).bit_length() + position_bits - 32)
    keys = ((0x7FFFFFFF - cells.data.astype(np.float32, copy=False).view(np.int32)) >> spare).astype(np.int64)
    keys <<= position_bits
    keys += np.repeat((np.arange(len(lengths)) << (31 - spare + position_bits)) - cells.indptr[:-1], lengths)
    keys += np.arange(cells.nnz, dtype=np.int32)
    keys.sort()
    lengths = np.minimum(lengths, count)
    best = keys[spans(cells.indptr[:-1], lengths)] & (1 << position_bits) - 1
    best += np.repeat(cells.indptr[:-1], lengths)
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return Matrix((cells.data[best], cells.indices[best], starts), shape=cells.shape)


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """The positions of the largest values along the last axis, in no order."""
    if values.shape[-1] <= count:
        return np.broadcast_to(np.arange(values.shape[-1]), values.shape)
    return np.argpartition(-values, count, axis=-1)[..., :count]


def dots(vectors: np.ndarray, many: np.ndarray, one: np.ndarray) -> np.ndarray:
    """For each row, the products of its `many` vectors with its `one`."""
    return (vectors.take(many, axis=0) @ vectors.take(one, axis=0)[:, :, None])[:, :, 0]


def row_products(cells: Matrix, many: np.ndarray, one: np.ndarray) -> np.ndarray:
    """As `dots`, for the rows of a sparse matrix."""
    products = cells[many.ravel()].multiply(cells[np.repeat(one, many.shape[1])])
    return products.sum(axis=1).reshape(many.shape)


def singular_vectors(cells: Matrix, count: int, rounds: int = 2) -> np.ndarray:
    """The leading right singular vectors, as columns, by a seeded randomised SVD (Halko and others 2011)."""
    basis = np.random.default_rng(0).standard_normal((cells.shape[0], count + SVD_OVERSAMPLING), np.float32)
    for _ in range(rounds):
        basis = linalg.lu(cells @ (cells.T @ basis), permute_l=True, check_finite=False)[0]
    projected = cells.T @ linalg.qr(basis, mode="economic", check_finite=False)[0]
    squares, turn = (part[..., -count:] for part in linalg.eigh(projected.T @ projected))
    return projected @ (turn / np.sqrt(np.where(squares > NEGLIGIBLE_VARIANCE * squares.max(), squares, np.inf)))


def resized(cells: Matrix, rows: int, columns: int) -> Matrix:
    """Return the matrix with empty rows and columns added."""
    starts = np.pad(cells.indptr, (0, rows - cells.shape[0]), mode="edge")
    return Matrix((cells.data, cells.indices, starts), shape=(rows, columns))


def grown(values: np.ndarray, length: int, fill: float = 0) -> np.ndarray:
    """A copy with rows added."""
    return np.concatenate([values, np.full((length - len(values), *values.shape[1:]), fill, values.dtype)])


def placed(values: np.ndarray, rows: np.ndarray, new: np.ndarray) -> np.ndarray:
    """A copy with `rows` replaced, or added at the end."""
    result = grown(values, max(len(values), rows.max(initial=-1) + 1))
    result[rows] = new
    return result


def placed_rows(cells: Matrix, rows: np.ndarray, new: Matrix) -> Matrix:
    count = cells.shape[0]
    stacked = sparse.vstack([resized(cells, count, new.shape[1]), new], format="csr")
    return stacked[placed(np.arange(count), rows, count + np.arange(len(rows)))]


def scrambled(numbers: np.ndarray) -> np.ndarray:
    """Hash numbers to 31 bits, by SplitMix64's multipliers, as a fixed stand-in for a random order."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(33)
