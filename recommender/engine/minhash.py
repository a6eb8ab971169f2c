"""Clusters streams by who subscribes to them (Samet 2009, 4.3 and 4.4). A stream is a group, or any item.

`map_streams` may be given any share of the streams, and `reduce_keys` any share of the keys.
"""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.engine import arrays
from recommender.engine.arrays import Matrix

STANDS_FOR_CLUSTER = 100  # Only this many of a cluster's streams are offered, so a vast one costs no square.


@dataclass(frozen=True)
class Hashing:
    """Two streams share a cluster in one of the `q` rounds with the chance of their Jaccard coefficient to the `p`."""

    p: int = 2
    q: int = 15
    seed: int = 0

    def seeds(self) -> np.ndarray:
        return np.random.default_rng(self.seed).integers(2**64, size=(self.q, self.p), dtype=np.uint64)


PAPER = Hashing()


def fewest_subscribers(users: int) -> int:
    """Smaller streams are pruned: 2 on a new site, 10 at 1,600 users, and the paper's 100 from 160,000."""
    return min(max(math.isqrt(users) // 4, 2), 100)


def fingerprints(keys: Iterable[str]) -> np.ndarray:
    """Numbers that stay with their users, so that clusters do not change just because someone else came or went."""
    return np.frombuffer(b"".join(hashlib.blake2b(key.encode(), digest_size=8).digest() for key in keys), "<u8")


def unpruned(subscribers: Matrix) -> np.ndarray:
    """The streams, as rows of streams by users, that are large enough to cluster."""
    users = np.count_nonzero(np.bincount(subscribers.indices))
    return np.flatnonzero(np.diff(subscribers.indptr) >= fewest_subscribers(int(users)))


def map_streams(subscribers: Matrix, users: np.ndarray, hashing: Hashing = PAPER) -> np.ndarray:
    """Streams by rounds: each stream's cluster keys. Every stream must have a subscriber."""
    keys = np.zeros((hashing.q, subscribers.shape[0]), np.uint64)
    places, starts = subscribers.indices.astype(np.intp), subscribers.indptr[:-1]
    for key, seeds in zip(keys, hashing.seeds(), strict=True):
        for seed in seeds:
            key[:] = _mixed(key + np.minimum.reduceat(_mixed(users ^ seed).take(places), starts))
    return keys.T


def reduce_keys(keys: np.ndarray, part: int = 0, parts: int = 1) -> np.ndarray:
    """The entries of the cluster table in one of `parts` ranges of keys: rows of key and stream, in that order.

    A cluster of one stream says nothing, and is left out.
    """
    streams, rounds = np.nonzero((keys >> np.uint64(48)) * np.uint64(parts) >> np.uint64(16) == part)
    found = keys[streams, rounds]
    order = np.argsort(found, kind="stable")
    found, streams = found[order], streams[order]
    shared = np.zeros(len(found), bool)
    shared[1:] = found[1:] == found[:-1]
    shared[:-1] |= shared[1:]
    return np.stack([found[shared], streams[shared].astype(np.uint64)], axis=1)


def cluster_table(entries: np.ndarray, streams: np.ndarray, subscribers: Matrix) -> Matrix:
    """Clusters by streams, holding each stream's size. `streams` are those that were mapped."""
    cluster, stream = np.unique(entries[:, 0], return_inverse=True)[1], streams[entries[:, 1]]
    shape = cluster.max(initial=-1) + 1, subscribers.shape[0]
    return arrays.matrix(np.diff(subscribers.indptr)[stream], cluster, stream, shape)


def clustered(subscribers: Matrix, users: np.ndarray, hashing: Hashing = PAPER) -> Matrix:
    """The cluster table, made in one process."""
    streams = unpruned(subscribers)
    return cluster_table(reduce_keys(map_streams(subscribers[streams], users, hashing)), streams, subscribers)


def membership_table(subscriptions: Matrix, clusters: Matrix) -> Matrix:
    """Users by clusters: the share of the cluster's streams that the user subscribes to."""
    return subscriptions @ arrays.scaled(_ones(clusters), 1 / np.diff(clusters.indptr)).T


def stream_scores(subscriptions: Matrix, clusters: Matrix) -> Matrix:
    """Users by streams: the sum of the user's scores for the stream's clusters."""
    return membership_table(subscriptions, clusters) @ _ones(arrays.top_per_row(clusters, STANDS_FOR_CLUSTER))


def similar(clusters: Matrix, count: int) -> Matrix:
    """Streams by the `count` others that would score best for someone who subscribed to that stream alone."""
    scores = stream_scores(sparse.eye_array(clusters.shape[1], dtype=np.float32, format="csr"), clusters)
    scores.sort_indices()
    return arrays.top_per_row(arrays.only(scores, scores.indices != arrays.rows_of(scores)), count)


def _ones(cells: Matrix) -> Matrix:
    return arrays.with_data(cells, np.ones(cells.nnz))


def _mixed(numbers: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser: a permutation of the 64-bit numbers."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)
