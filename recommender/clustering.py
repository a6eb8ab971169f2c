"""Runs MinHash's map and reduce as shards, which any worker may take. Their input waits in the shared data folder."""

import base64
import shutil
from collections.abc import Iterable

import numpy as np
from scipy import sparse

from jobrunner.runs import Progress
from jobrunner.shards import fan_out
from recommender import conf
from recommender.engine import minhash
from recommender.engine.arrays import Matrix

MEMBERSHIPS_PER_SHARD = 500_000


def cluster(progress: Progress, subscribers: Matrix, users: np.ndarray, shards: int = 0) -> Matrix:
    """As `minhash.clustered`, whatever the number of shards. By default, that follows the size of the site."""
    shards = shards or 1 + subscribers.nnz // MEMBERSHIPS_PER_SHARD
    streams, root = minhash.unpruned(subscribers), conf.model_folder() / "minhash"
    shutil.rmtree(root, ignore_errors=True)  # What a killed run left.
    (folder := root / str(progress.run_id)).mkdir(parents=True)
    arguments = [(progress.run_id, part, shards) for part in range(shards)]
    try:
        np.save(folder / "users.npy", users)
        for part, share in enumerate(np.array_split(streams, shards)):
            sparse.save_npz(folder / f"{part}.npz", subscribers[share], compressed=False)
        keys = _joined(fan_out(progress, "Hashing groups", f"{__name__}.map_shard", arguments))
        np.save(folder / "keys.npy", keys.reshape(-1, minhash.PAPER.q))
        entries = _joined(fan_out(progress, "Clustering groups", f"{__name__}.reduce_shard", arguments))
    finally:
        shutil.rmtree(folder)
    return minhash.cluster_table(entries.reshape(-1, 2), streams, subscribers)


def map_shard(shard: tuple[int, int, int]) -> str:
    run, part, _ = shard
    return _packed(minhash.map_streams(sparse.load_npz(_path(run, f"{part}.npz")), np.load(_path(run, "users.npy"))))


def reduce_shard(shard: tuple[int, int, int]) -> str:
    run, part, parts = shard
    return _packed(minhash.reduce_keys(np.load(_path(run, "keys.npy"), mmap_mode="r"), part, parts))


def _path(run: int, name: str) -> str:
    return str(conf.model_folder() / "minhash" / str(run) / name)


def _packed(numbers: np.ndarray) -> str:
    return base64.b64encode(numbers.astype("<u8").tobytes()).decode()


def _joined(results: Iterable[str]) -> np.ndarray:
    return np.frombuffer(b"".join(map(base64.b64decode, results)), "<u8")
