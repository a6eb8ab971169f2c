"""Prints Waypost's figures for one folder of activity files, or for each known data set inside a folder."""

import argparse
from collections.abc import Iterable
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.evaluation.tasks import TASKS, Split
from recommender import offline
from recommender.activity_files import read_activity
from recommender.engine.methods import METHODS
from recommender.engine.records import Request
from recommender.engine.regimes import REGIMES
from recommender.engine.signals import SIGNALS

TOP = 10
DISCOUNT = 1 / np.log2(np.arange(2, TOP + 2))
# The rows of docs/recommendations.md: each data set's tasks, and how many days its replay looks ahead.
PUBLISHED = {
    "usenet": (["young", "topics", "replay", "groups"], 7),
    "deskdrop": (["replay", "holdout"], 3),
    "movielens": (["holdout"], 7),
    "lastfm": (["holdout"], 7),
    "sequences_beauty": (["last"], 7),
    "sequences_lastfm": (["last"], 7),
    "se_travel": (["replay"], 7),
    "se_ai": (["replay", "groups"], 7),
    "se_beer": (["replay", "groups"], 30),
}
FOR_OTHER_DATA = (["holdout"], 7)


def measured(splits: Iterable[Split], method: str) -> np.ndarray:
    """Return (cases, 3): each case's precision at 3, NDCG at 10, and whether any of the ten was wanted."""
    cases = []
    for split in splits:
        site, access = offline.fitted(split.past, split.items_are, split.kind, method, at=split.at)
        for request, picks in site.recommend(list(map(Request, split.wanted)), access, TOP).items():
            wanted = split.wanted[request.user]
            hits = np.array([pick.item in wanted for pick in picks], float)
            gain = hits @ DISCOUNT[: len(hits)] / DISCOUNT[: len(wanted)].sum()
            cases.append((hits[:3].sum() / 3, gain, hits.any()))
    return np.array(cases, float).reshape(-1, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--task", action="append", choices=TASKS)
    parser.add_argument("--days", type=float)
    parser.add_argument("--method", choices=METHODS, default="blend")
    parser.add_argument("--without", action="append", default=[], choices=SIGNALS, help="a signal to leave out")
    options = parser.parse_args()
    for regime, signal in product(REGIMES.values(), options.without):
        regime.prior.pop(signal, None)
    folders = [options.data / name for name in PUBLISHED if (options.data / name).is_dir()] or [options.data]
    print(f"{'Data':18}{'Task':9}{'Cases':>7}{'P@3':>8}{'NDCG@10':>9}{'HR@10':>8}")
    for folder in folders:
        activity = read_activity(folder)
        tasks, days = PUBLISHED.get(folder.name, FOR_OTHER_DATA)
        for task in options.task or tasks:
            cases = measured(TASKS[task](activity, options.days or days), options.method)
            precision, ndcg, hit_rate = cases.sum(axis=0) / max(len(cases), 1)
            print(f"{folder.name:18}{task:9}{len(cases):7}{precision:8.4f}{ndcg:9.4f}{hit_rate:8.4f}", flush=True)


if __name__ == "__main__":
    main()
