"""How items go together in people's histories. It is learned at a rebuild, and changes slowly."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import linalg

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.log import DAY, NOBODY, UNDATED, Log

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
    tastes: np.ndarray  # Unit vectors from who viewed each item,
    sittings: np.ndarray  # and from what was viewed around it. Zero where too little is known.

    @classmethod
    def fit(cls, past: Log, users: int, items: int) -> Self:
        past = past[(past.user != NOBODY) & (past.steps_back() < LONGEST_HISTORY)]
        seen = arrays.matrix(1, past.user, past.item, (users, items))
        viewers = np.bincount(past.item, minlength=items)
        head = np.argsort(-viewers, kind="stable")[: min(HEAD, (viewers > 2).sum())]
        place = np.full(items, len(head))
        place[head] = np.arange(len(head))
        follows, together = _follows(past, items), np.pad(_ease(seen[:, head]), (0, 1))
        return cls(follows, head, together, place, _tastes(seen, viewers), _factors(follows.T.tocsr()))

    def for_items(self, count: int) -> Self:
        """With room for items that came after the rebuild."""
        return replace(
            self,
            follows=arrays.resized(self.follows, count, count),
            place=arrays.grown(self.place, count, len(self.head)),
            tastes=arrays.grown(self.tastes, count),
            sittings=arrays.grown(self.sittings, count),
        )


def _follows(past: Log, items: int) -> Matrix:
    follows = Matrix((items, items), dtype=np.float32)
    for gap in range(1, int(np.clip(MOST_STEPS // (len(past) + 1), 2, 20)) + 1):
        same = past.user[gap:] == past.user[:-gap]
        later, earlier = past.at[gap:][same], past.at[:-gap][same]
        weights = np.where(earlier == UNDATED, 0.3, gap**-0.7 * np.where(later - earlier < DAY, 1, 0.4))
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


def _tastes(seen: Matrix, viewers: np.ndarray) -> np.ndarray:
    """Damped, so that the factors describe tastes more than they do heavy users and hits."""
    return _factors(arrays.scaled(seen, (np.diff(seen.indptr) + 1.0) ** -0.5, (viewers > 1) * (viewers + 1.0) ** -0.25))


def _factors(cells: Matrix) -> np.ndarray:
    return arrays.unit(cells.T @ (cells @ arrays.main_axes(cells, FACTORS)))
