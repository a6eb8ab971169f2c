"""How items go together in people's histories. It is learned at a rebuild, and changes slowly."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import linalg

from recommender.engine import arrays, minhash
from recommender.engine.arrays import Matrix
from recommender.engine.log import DAY, NOBODY, UNDATED, Log

LONGEST_HISTORY = 1000
MOST_STEPS = 3_000_000
FOLLOWERS_PER_ITEM = 200
MOST_FOLLOWERS = 5_000_000
HEAD = 2000
RIDGE = 150
FACTORS = 48
STRETCH = 30
STRETCHES_PER_ITEM = 200


@dataclass
class Habits:
    follows: Matrix  # Items by the items viewed soon after, and less so before.
    head: np.ndarray  # The most viewed items,
    together: np.ndarray  # and how each predicts the others (EASE: Steck 2019). A last row and column of zeros
    place: np.ndarray  # is the place of every other item.
    stretches: Matrix  # Overlapping stretches of people's histories, by their items,
    stretches_with: Matrix  # and items by the latest stretches that hold them.
    tastes: np.ndarray  # Unit vectors from who viewed each item,
    sittings: np.ndarray  # and from what was viewed around it. Zero where too little is known.
    clusters: Matrix  # MinHash clusters by their items.

    @classmethod
    def fit(cls, past: Log, users: int, items: int, signals: Container[str], reach: int) -> Self:
        """A part that none of `signals` reads is left empty."""
        past = past[np.flatnonzero((past.user != NOBODY) & (past.steps_back() < LONGEST_HISTORY))]
        viewers = np.bincount(past.item, minlength=items)
        head = np.argsort(-viewers, kind="stable")[: min(HEAD, (viewers > 2).sum()) if "together" in signals else 0]
        place = np.full(items, len(head))
        place[head] = np.arange(len(head))
        seen, follows = arrays.matrix(1, past.user, past.item, (users, items)), _follows(past, items, reach)
        unused = np.zeros((items, 0), np.float32)
        return cls(
            *(follows, head, np.pad(_ease(seen[:, head]), (0, 1)), place),
            *_stretches(past if "sitting" in signals else past[np.arange(0)], viewers),
            tastes=_tastes(seen, viewers) if "taste" in signals else unused,
            sittings=_factors(follows.T.tocsr()) if "sitting" in signals else unused,
            clusters=_clusters(seen if "minhash" in signals else seen[:0]),
        )

    def for_items(self, count: int) -> Self:
        """With room for items that came after the rebuild."""
        return replace(
            self,
            follows=arrays.resized(self.follows, count, count),
            place=arrays.grown(self.place, count, len(self.head)),
            stretches=arrays.resized(self.stretches, self.stretches.shape[0], count),
            stretches_with=arrays.resized(self.stretches_with, count, self.stretches.shape[0]),
            tastes=arrays.grown(self.tastes, count),
            sittings=arrays.grown(self.sittings, count),
            clusters=arrays.resized(self.clusters, self.clusters.shape[0], count),
        )


def _follows(past: Log, items: int, reach: int) -> Matrix:
    follows = Matrix((items, items), dtype=np.float32)
    for gap in range(1, int(np.clip(MOST_STEPS // (len(past) + 1), 2, reach)) + 1):
        same = past.user[gap:] == past.user[:-gap]
        later, earlier = past.at[gap:][same], past.at[:-gap][same]
        weights = np.where(earlier == UNDATED, 0.3, gap**-0.7 * np.where(later - earlier < DAY, 1, 0.4))
        follows += arrays.matrix(weights, past.item[:-gap][same], past.item[gap:][same], follows.shape)
    follows += follows.T * np.float32(0.6)
    each = int(np.clip(MOST_FOLLOWERS // items, 30, FOLLOWERS_PER_ITEM))
    damping = (follows.sum(axis=1) + 20) ** -0.5
    follows.data *= np.repeat(damping, np.diff(follows.indptr)) * damping[follows.indices]
    follows = arrays.strongest(follows, each)
    follows.sort_indices()
    return follows


def _stretches(past: Log, viewers: np.ndarray) -> tuple[Matrix, Matrix]:
    back, ends = past.steps_back(), np.arange(1, len(past) + 1)
    ends = ends[back % (STRETCH // 2) == 0]
    lengths = np.minimum(ends - np.searchsorted(past.user, past.user[ends - 1]), STRETCH)
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    items = past.item[arrays.spans(ends - lengths, lengths)]
    stretches = Matrix((np.ones(len(items), np.float32), items, starts), shape=(len(ends), len(viewers)))
    recency = 1 / (1.0 + back[ends - 1])
    holding = arrays.strongest(arrays.scaled(stretches, recency).T.tocsr(), STRETCHES_PER_ITEM)
    rarity = np.log((viewers.max() + 1) * 3 / (viewers + 1))
    return stretches, arrays.scaled(arrays.with_data(holding, holding.data > 0), rarity)


def _clusters(seen: Matrix) -> Matrix:
    return minhash.clustered(seen.T.tocsr(), np.arange(seen.shape[0], dtype=np.uint64))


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
