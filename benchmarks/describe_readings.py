"""How often the right title is among a name's first three readings: describe_readings.py filenames.csv [--misses]"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from media_jobs.matching.paths import read
from media_jobs.matching.text import fold


def shares(file: Path, *, show_misses: bool = False) -> dict[str, float]:
    hits = defaultdict(list)
    for row in csv.DictReader(file.read_text("utf-8").splitlines()):
        titles = [reading.title for reading in read(row["path"]).readings[:3]]
        hit = fold(row["title"]).letters in [fold(title).letters for title in titles]
        hits["video" if row["kind"] in ("movie", "episode", "season", "anime") else "other"].append(hit)
        if show_misses and not hit:
            print(row["path"], "=>", row["title"], titles)
    return {kind: sum(found) / len(found) for kind, found in hits.items()}


if __name__ == "__main__":
    print(shares(Path(sys.argv[1]), show_misses="--misses" in sys.argv))
