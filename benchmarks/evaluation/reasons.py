"""How often "because you read" names a thread of the same newsgroup, or of a sibling in its hierarchy.

python -m benchmarks.evaluation.reasons USENET_FOLDER
"""

import sys
from pathlib import Path

from benchmarks.evaluation.tasks import Split, replay, young
from recommender import offline
from recommender.activity_files import read_activity
from recommender.engine.records import Reason, Request

SHOWN = 3


def pairs(split: Split) -> tuple[list[tuple[str, str]], int]:
    """Return the pairs of pick and viewed item that are said to share a subject, and the number of all picks."""
    site, access = offline.fitted(split.past, split.items_are, split.kind, at=split.at)
    named, count = [], 0
    for _, picks in site.answers(list(map(Request, split.wanted)), access, SHOWN, fitting=1):
        fitting = [(pick.item, pick.because) for pick in picks[:SHOWN] if pick.reason == Reason.SAME_SUBJECT]
        named += fitting or [(pick.item, pick.because) for pick in picks[SHOWN:]]  # As a page swaps one in.
        count += SHOWN
    return named, count


def main(folder: Path) -> None:
    activity = read_activity(folder)
    parent_of = {(item.title, item.text): item.group.partition(".")[0] for item in activity.items}
    for name, splits in (("young", list(young(activity, 7))), ("replay", list(replay(activity, 7))[::4])):
        alike, picks = [], 0
        for split in splits:
            parent = {item.id: parent_of[item.title, item.text] for item in split.past.items}
            found, count = pairs(split)
            alike += [parent[one] == parent[other] for one, other in found]
            picks += count
        print(f"{name}: {len(alike)} of {picks} picks name a thread, and {sum(alike) / len(alike):.1%} share its topic")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
