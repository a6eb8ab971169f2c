"""Writes a made-up site of any size as activity files: python benchmarks/synthetic.py FOLDER [--items N ...]

Words, popularity and members' activity all have long tails. Each group has a topic; members come in sittings, keep
mostly to a few groups, and favour what is new or popular there. The same arguments give the same files.
"""

import argparse
import csv
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

DAY = 86400
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
VOCABULARY = 50_000
VIEWS_PER_SITTING = 5


@dataclass(frozen=True)
class Size:
    items: int = 100_000
    members: int = 20_000
    events: int = 2_000_000
    groups: int = 200
    words: int = 100
    days: int = 300
    end: int = 1_790_000_000
    seed: int = 0

    def times(self, factor: float) -> "Size":
        counts = {name: max(2, int(getattr(self, name) * factor)) for name in ("items", "members", "events", "groups")}
        return Size(**vars(self) | counts)


def long_tail(rng: np.random.Generator, count: int, size: int | tuple[int, ...], power: float = 1) -> np.ndarray:
    odds = np.cumsum((np.arange(count) + 5.0) ** -power)
    return np.searchsorted(odds, rng.random(size) * odds[-1])


def write(folder: Path, size: Size) -> None:
    rng = np.random.default_rng(size.seed)
    folder.mkdir(parents=True, exist_ok=True)
    group = long_tail(rng, size.groups, size.items, 0.7)
    created = size.end - np.sort(rng.integers(0, size.days * DAY, size.items))[::-1]
    author = long_tail(rng, size.members, size.items, 0.6)
    words = np.array(["".join(SYLLABLES[n // 75**p % 75] for p in range(3)) for n in range(VOCABULARY)], object)
    with (folder / "items.csv").open("w", newline="") as file:
        output = csv.writer(file)
        output.writerow(["item_id", "group", "title", "text", "created", "author_id"])
        for start in range(0, size.items, 10_000):
            topics = group[start : start + 10_000, None]
            terms = long_tail(rng, VOCABULARY, (len(topics), size.words))
            terms = np.where(rng.random(terms.shape) < 0.35, (terms + 211 * topics + 500) % VOCABULARY, terms)
            for item, text in enumerate(words[terms].tolist(), start):
                title, body = " ".join(text[:6]).capitalize(), " ".join(text[6:])
                output.writerow([item, f"Group {group[item]}", title, body, created[item], author[item]])
    with (folder / "events.csv").open("w", newline="") as file:
        output = csv.writer(file)
        output.writerow(["user_id", "item_id", "timestamp", "kind"])
        output.writerows(zip(*_events(rng, size, group, created), strict=True))


def _events(rng: np.random.Generator, size: Size, group: np.ndarray, created: np.ndarray) -> list[list]:
    sittings = size.events // VIEWS_PER_SITTING + 1
    sitting = rng.integers(0, sittings, size.events)
    user = long_tail(rng, size.members, sittings, 0.6)[sitting]
    at = size.end - rng.integers(0, size.days * DAY, sittings)[sitting] - rng.integers(0, 1800, size.events)
    favourites = group[rng.integers(0, size.items, (size.members, 6))]
    where = favourites[user, np.minimum(rng.geometric(0.5, size.events) - 1, 5)]
    by_group = np.argsort(group, kind="stable")
    places = group[by_group].astype(np.int64) << 32 | created[by_group]
    first = np.searchsorted(places, where.astype(np.int64) << 32)
    there = np.maximum(np.searchsorted(places, where.astype(np.int64) << 32 | at) - first, 1)
    back = (there ** rng.random(size.events)).astype(int)
    item = by_group[first + np.where(rng.random(size.events) < 0.7, there - back, back - 1)]
    at = np.maximum(at, created[item])
    kind = np.where(rng.random(size.events) < 0.05, "comment", "view")
    order = np.argsort(at, kind="stable")
    return [column[order].tolist() for column in (user, item, at, kind)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for field in fields(Size):
        parser.add_argument(f"--{field.name}", type=int, default=field.default)
    options = vars(parser.parse_args())
    write(options.pop("folder"), Size(**options))
