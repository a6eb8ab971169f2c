"""How items go together in people's histories. It is learned at a rebuild, and changes slowly."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import linalg

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.log import NOBODY, UNDATED, Log

LONGEST_HISTORY = 1000
MOST_STEPS = 5_000_000
FOLLOWERS_PER_ITEM = 100
HEAD = 2000
RIDGE = 150
FACTORS = 48


@dataclass
class Habits:
    follows: Matrix  # Items by the items viewed soon after, and less so before.
    head: np.ndarray  # The most viewed items,
    together: np.ndarray  # and how each predicts the others (EASE: Steck 2019). A last row and column of zeros
    place: np.ndarray  # is the place of every other item.
    factors: np.ndarray  # Unit vectors, or zero for an item that fewer than two people viewed.

    @classmethod
    def fit(cls, past: Log, users: int, items: int) -> Self:
        past = past[(past.user != NOBODY) & (past.steps_back() < LONGEST_HISTORY)]
        seen = arrays.matrix(1, past.user, past.item, (users, items))
        viewers = np.bincount(past.item, minlength=items)
        head = np.argsort(-viewers, kind="stable")[: min(HEAD, (viewers > 2).sum())]
        place = np.full(items, len(head))
        place[head] = np.arange(len(head))
        return cls(_follows(past, items), head, np.pad(_ease(seen[:, head]), (0, 1)), place, _factors(seen, viewers))

    def for_items(self, count: int) -> Self:
        """With room for items that came after the rebuild."""
        return replace(
            self,
            follows=arrays.resized(self.follows, count, count),
            place=arrays.grown(self.place, count, len(self.head)),
            factors=arrays.grown(self.factors, count),
        )


def _follows(past: Log, items: int) -> Matrix:
    follows = Matrix((items, items), dtype=np.float32)
    for gap in range(1, int(np.clip(MOST_STEPS // (len(past) + 1), 2, 20)) + 1):
        same = past.user[gap:] == past.user[:-gap]
        weights = np.where(past.at[gap:][same] == UNDATED, 0.3, gap**-0.7)
        follows += arrays.matrix(weights, past.item[:-gap][same], past.item[gap:][same], follows.shape)
    follows += follows.T * np.float32(0.6)
    damping = (follows.sum(axis=1) + 20) ** -0.5
    follows = arrays.strongest(arrays.scaled(follows, damping, damping), FOLLOWERS_PER_ITEM)
    follows.sort_indices()
    return follows


def _ease(seen: Matrix) -> np.ndarray:
    gram = (seen.T @ seen).toarray()
    gram[np.diag_indices_from(gram)] += RIDGE
    inverse = np.ascontiguousarray(linalg.inv(gram, overwrite_a=True, check_finite=False))
    weights = inverse / -np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return weights


def _factors(seen: Matrix, viewers: np.ndarray) -> np.ndarray:
    """A randomised SVD, damped so that it describes tastes more than it does heavy users and hits."""
    seen = arrays.scaled(seen, (np.diff(seen.indptr) + 1.0) ** -0.5, (viewers > 1) * (viewers + 1.0) ** -0.25)
    basis = np.random.default_rng(0).standard_normal((seen.shape[0], FACTORS), np.float32)
    for _ in range(3):
        basis = linalg.qr(seen @ (seen.T @ basis), mode="economic", check_finite=False)[0]
    return arrays.unit(seen.T @ basis)
