from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.engine.hash2vec import unit

USERS_AT_ONCE = 256
POPULARITY_WEIGHT = 0.25
OWN_SCOPE_BONUS = 0.15


@dataclass
class Audience:
    """Who reads which scope."""

    public: np.ndarray
    members: sparse.csr_array
    barred: sparse.csr_array


def user_vectors(seen: sparse.csr_array, items: np.ndarray) -> np.ndarray:
    return unit(seen @ items)


def popularity(seen: sparse.csr_array) -> np.ndarray:
    """From 0 to 1, by the number of different users."""
    viewers = np.log1p(seen.sum(axis=0))
    return viewers / max(viewers.max(initial=0), 1)


def scores(
    users: np.ndarray, items: np.ndarray, seen: sparse.csr_array, scope: np.ndarray, audience: Audience
) -> Iterator[tuple[int, np.ndarray]]:
    """For each user with a taste, a score for every item: minus infinity where it is seen or unreadable."""
    prior = POPULARITY_WEIGHT * popularity(seen)
    active = np.flatnonzero(users.any(axis=1))
    for start in range(0, len(active), USERS_AT_ONCE):
        rows = active[start : start + USERS_AT_ONCE]
        member = audience.members[rows].toarray() > 0
        readable = member | (audience.public & (audience.barred[rows].toarray() == 0))
        score = users[rows] @ items.T + prior + OWN_SCOPE_BONUS * member[:, scope]
        score[~readable[:, scope]] = -np.inf
        score[seen[rows].nonzero()] = -np.inf
        yield from zip(rows, score, strict=True)


def best(score: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    among = among[np.isfinite(score[among])]
    if len(among) > count:
        among = np.sort(among[np.argpartition(-score[among], count)[:count]])
    return among[np.argsort(-score[among], kind="stable")]
