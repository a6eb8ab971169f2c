"""Scores `forecast_csv` by average precision: python benchmarks/forecast.py FOLDER [FOLDER ...]

A thread is popular if, in the end, more people came to it than its group's mean plus two standard deviations.
"""

import csv
import io
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from recommender.activity_files import read_activity

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


def popular_threads(folder: Path) -> set[str]:
    activity = read_activity(folder)
    people = Counter(item for _, item in {(event.user, event.item) for event in activity.events})
    by_group = defaultdict(list)
    for item in activity.items:
        by_group[item.group].append(people[item.id])
    bar = {group: np.mean(counts) + 2 * np.std(counts) for group, counts in by_group.items()}
    return {item.id for item in activity.items if people[item.id] > bar[item.group]}


def average_precision(hits: np.ndarray, scores: np.ndarray) -> float:
    hits = hits[np.argsort(-scores, kind="stable")]
    return float((np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].mean())


def main() -> None:
    for folder in map(Path, sys.argv[1:]):
        started = time.perf_counter()
        output = subprocess.run([*MANAGE, "forecast_csv", folder], check=True, stdout=subprocess.PIPE, text=True)
        seconds, popular = time.perf_counter() - started, popular_threads(folder)
        header, *rows = csv.reader(io.StringIO(output.stdout))
        hits, scores = np.array([row[0] in popular for row in rows]), np.array([row[1:] for row in rows], float)
        print(f"{folder.name}: {hits.sum()} of {len(hits)} popular, in {seconds:.1f} s; chance {hits.mean():.3f}")
        for name, column in zip(header[1:], scores.T, strict=True):
            print(f"  {name:16}{average_precision(hits, column):.3f}")


if __name__ == "__main__":
    main()
