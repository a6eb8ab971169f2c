"""Collaborative filtering: how items go together in people's histories. It is learned at a rebuild."""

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
EASE_ITEMS = 2000
EASE_L2_STRENGTH = 150
FACTORS = 96
SESSION_LENGTH = 30
SESSIONS_PER_ITEM = 200
FEWEST_EASE_VIEWERS = 3
FEWEST_FOLLOWERS = 30
GAP_EXPONENT = -0.7  # How a transition weakens with the number of views between its two items.
UNDATED_WEIGHT, OTHER_DAY_WEIGHT, BACKWARD_WEIGHT = 0.3, 0.4, 0.6  # Of a transition, beside a direct one.
TRANSITION_SHRINKAGE = 8
SESSION_IDF_OFFSET = 3
USER_EXPONENT, ITEM_EXPONENT = -0.5, -0.25  # Damp heavy users and hits, so that the factors describe tastes.


@dataclass
class Collaborative:
    transitions: Matrix  # (items, items): what was viewed soon after each item, and less so before.
    head: np.ndarray  # (head,): the most viewed items.
    ease: np.ndarray  # (head + 1, head + 1): how each of those predicts the others, by EASE (Steck 2019).
    place: np.ndarray  # (items,): each item's row in `ease`. The last row, of zeros, is for all other items.
    sessions: Matrix  # (sessions, items): overlapping windows of people's histories.
    sessions_with: Matrix  # (items, sessions): the latest sessions that hold each item.
    user_factors: np.ndarray  # (items, factors): unit vectors from who viewed each item.
    transition_factors: np.ndarray  # (items, factors): unit vectors from what was viewed around it.
    clusters: Matrix  # (clusters, items), by MinHash.

    @classmethod
    def fit(cls, past: Log, users: int, items: int, signals: Container[str], reach: int) -> Self:
        """A part that none of `signals` reads is left empty."""
        past = past[np.flatnonzero((past.user != NOBODY) & (past.steps_back() < LONGEST_HISTORY))]
        viewers = np.bincount(past.item, minlength=items)
        head = np.argsort(-viewers, kind="stable")[
            : min(EASE_ITEMS, (viewers >= FEWEST_EASE_VIEWERS).sum()) if "together" in signals else 0
        ]
        place = np.full(items, len(head))
        place[head] = np.arange(len(head))
        seen, transitions = arrays.matrix(1, past.user, past.item, (users, items)), _transitions(past, items, reach)
        unused = np.zeros((items, 0), np.float32)
        return cls(
            *(transitions, head, np.pad(_ease(seen[:, head]), (0, 1)), place),
            *_sessions(past if "sitting" in signals else past[np.arange(0)], viewers),
            user_factors=_user_factors(seen, viewers) if "taste" in signals else unused,
            transition_factors=_factors(transitions.T.tocsr()) if "sitting" in signals else unused,
            clusters=_clusters(seen if "minhash" in signals else seen[:0]),
        )

    def for_items(self, count: int) -> Self:
        """Return a copy with room for items that came after the rebuild."""
        return replace(
            self,
            transitions=arrays.resized(self.transitions, count, count),
            place=arrays.grown(self.place, count, len(self.head)),
            sessions=arrays.resized(self.sessions, self.sessions.shape[0], count),
            sessions_with=arrays.resized(self.sessions_with, count, self.sessions.shape[0]),
            user_factors=arrays.grown(self.user_factors, count),
            transition_factors=arrays.grown(self.transition_factors, count),
            clusters=arrays.resized(self.clusters, self.clusters.shape[0], count),
        )


def _transitions(past: Log, items: int, reach: int) -> Matrix:
    transitions = Matrix((items, items), dtype=np.float32)
    for gap in range(1, int(np.clip(MOST_STEPS // (len(past) + 1), 2, reach)) + 1):
        same = past.user[gap:] == past.user[:-gap]
        later, earlier = past.at[gap:][same], past.at[:-gap][same]
        dated = gap**GAP_EXPONENT * np.where(later - earlier < DAY, 1, OTHER_DAY_WEIGHT)
        weights = np.where(earlier == UNDATED, UNDATED_WEIGHT, dated)
        transitions += arrays.matrix(weights, past.item[:-gap][same], past.item[gap:][same], transitions.shape)
    transitions += transitions.T * np.float32(BACKWARD_WEIGHT)
    each = int(np.clip(MOST_FOLLOWERS // items, FEWEST_FOLLOWERS, FOLLOWERS_PER_ITEM))
    damping = (transitions.sum(axis=1) + TRANSITION_SHRINKAGE) ** -0.5
    transitions.data *= np.repeat(damping, np.diff(transitions.indptr)) * damping[transitions.indices]
    transitions = arrays.top_per_row(transitions, each)
    transitions.sort_indices()
    return transitions


def _sessions(past: Log, viewers: np.ndarray) -> tuple[Matrix, Matrix]:
    back, ends = past.steps_back(), np.arange(1, len(past) + 1)
    ends = ends[back % (SESSION_LENGTH // 2) == 0]
    lengths = np.minimum(ends - np.searchsorted(past.user, past.user[ends - 1]), SESSION_LENGTH)
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    items = past.item[arrays.spans(ends - lengths, lengths)]
    sessions = Matrix((np.ones(len(items), np.float32), items, starts), shape=(len(ends), len(viewers)))
    recency = 1 / (1.0 + back[ends - 1])
    holding = arrays.top_per_row(arrays.scaled(sessions, recency).T.tocsr(), SESSIONS_PER_ITEM)
    rarity = np.log((viewers.max() + 1) * SESSION_IDF_OFFSET / (viewers + 1))
    return sessions, arrays.scaled(arrays.with_data(holding, holding.data > 0), rarity)


def _clusters(seen: Matrix) -> Matrix:
    return minhash.clustered(seen.T.tocsr(), np.arange(seen.shape[0], dtype=np.uint64))


def _ease(seen: Matrix) -> np.ndarray:
    gram = (seen.T @ seen).toarray()
    gram[np.diag_indices_from(gram)] += EASE_L2_STRENGTH
    inverse = np.ascontiguousarray(linalg.inv(gram, overwrite_a=True, check_finite=False))
    weights = inverse / -np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return weights


def _user_factors(seen: Matrix, viewers: np.ndarray) -> np.ndarray:
    by_user = (np.diff(seen.indptr) + 1.0) ** USER_EXPONENT
    by_item = (viewers > 1) * (viewers + 1.0) ** ITEM_EXPONENT
    return _factors(arrays.scaled(seen, by_user, by_item))


def _factors(cells: Matrix) -> np.ndarray:
    return arrays.unit(cells.T @ (cells @ arrays.singular_vectors(cells, FACTORS)))
