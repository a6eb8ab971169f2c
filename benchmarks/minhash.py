"""Clusters a made-up site beside datasketch's MinHash LSH: python benchmarks/minhash.py [GROUPS MEMBERSHIPS]

Each contender gets a process of its own, the same memberships, 2 hashes by 15 rounds, and no pruning.
"""

import resource
import subprocess
import sys
import tempfile
import time

import numpy as np
from scipy import sparse
from synthetic import long_tail

from recommender.engine import arrays, minhash
from recommender.engine.arrays import Matrix

GROUPS_PER_TOPIC = 10


def site(groups: int, memberships: int) -> Matrix:
    """Sizes have a long tail, and the groups of a topic draw on the same people."""
    rng, users, drawn = np.random.default_rng(0), memberships // 10, int(memberships * 1.3)
    group = rng.permutation(groups)[long_tail(rng, groups, drawn, 0.5)]
    sizes = np.bincount(group, minlength=groups)
    user = rng.integers(users, size=groups)[group // GROUPS_PER_TOPIC] + rng.integers(3 * sizes[group])
    pairs = rng.permutation(np.unique(group << 32 | rng.permutation(users)[user % users]))[:memberships]
    subscribers = arrays.matrix(1, pairs >> 32, pairs & 0xFFFFFFFF, (groups, users))
    return subscribers[np.diff(subscribers.indptr) > 0]


def waypost(subscribers: Matrix, users: list[str]) -> int:
    keys = minhash.map_streams(subscribers, minhash.fingerprints(users))
    return minhash.cluster_table(minhash.reduce_keys(keys), np.arange(len(keys)), subscribers).shape[0]


def datasketch(subscribers: Matrix, users: list[str]) -> int:
    from datasketch import MinHash, MinHashLSH

    index, names = MinHashLSH(num_perm=30, params=(15, 2)), np.array([user.encode() for user in users], object)
    members = (names[row] for row in np.split(subscribers.indices, subscribers.indptr[1:-1]))
    with index.insertion_session() as session:
        for group, sketch in enumerate(MinHash.generator(members, num_perm=30)):
            session.insert(group, sketch, check_duplication=False)
    return sum(size > 1 for table in index.get_counts() for size in table.values())


def contend(name: str, path: str) -> None:
    subscribers = sparse.load_npz(path)
    users = list(map(str, range(subscribers.shape[1])))
    wall, cpu = time.perf_counter(), time.process_time()
    clusters = {"waypost": waypost, "datasketch": datasketch}[name](subscribers, users)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:12}{wall:6.2f} s, {cpu:6.2f} s of CPU, {peak:4} MB, {clusters} clusters")


def generate(path: str, groups: str = "100000", memberships: str = "5000000") -> None:
    sparse.save_npz(path, subscribers := site(int(groups), int(memberships)), compressed=False)
    print(f"{subscribers.shape[0]} groups, {subscribers.nnz} memberships")


def main(*arguments: str) -> None:
    """A child's peak memory starts at its parent's, so this process holds no data."""
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        for step in (
            ["generate", file.name, *arguments],
            *(["contend", n, file.name] for n in ("waypost", "datasketch")),
        ):
            subprocess.run([sys.executable, __file__, *step], check=True)


if __name__ == "__main__":
    step = {"generate": generate, "contend": contend}.get("".join(sys.argv[1:2]))
    step(*sys.argv[2:]) if step else main(*sys.argv[1:])
