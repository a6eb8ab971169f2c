"""Which searches to make, and whether their best result is good enough and far enough ahead."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from media_jobs.matching.kinds import BOOK
from media_jobs.matching.names import MUCH
from media_jobs.matching.paths import Clues
from media_jobs.matching.scoring import Candidate, Score
from media_jobs.matching.text import fold, names_person, query_of, words

THRESHOLD = 82
MARGIN = 8
WORTH_A_LOOK = 60


class Status(StrEnum):
    MATCHED = "matched"
    UNSURE = "unsure"
    NOT_FOUND = "not_found"
    DEFERRED = "deferred"


@dataclass(frozen=True)
class Query:
    title: str
    extra: str = ""  # A creator or a year, to tell namesakes apart.


def queries(clues: Clues) -> Iterator[Query]:
    """The likeliest first. The caller stops once a result is good enough."""
    readings = [reading for reading in clues.readings if reading.doubt < MUCH]
    if not readings:
        yield from (Query(value) for _, value in sorted(clues.ids))
    seen = set()
    for place, reading in enumerate(readings):
        extras = [reading.creator or clues.author_folder, ""]
        if place == 0 and reading.year:
            extras.append(str(reading.year))
        for extra in extras:
            if (key := frozenset(words(f"{reading.title} {extra}"))) not in seen:
                seen.add(key)
                yield Query(query_of(reading.title), query_of(extra))


def is_settled(scores: list[Score]) -> bool:
    """Whether more searches could not do much better."""
    return bool(scores) and scores[0].percentage >= THRESHOLD and "extra_words" not in scores[0].penalties


def decide(scores: list[Score]) -> Status:
    if not scores or scores[0].percentage < WORTH_A_LOOK:
        return Status.NOT_FOUND
    best = scores[0]
    rivals = (score for score in scores[1:] if not same_work(best.candidate, score.candidate))
    contested = "id" not in best.agreements and any(_is_close(best, rival) for rival in rivals)
    return Status.UNSURE if contested or best.percentage < THRESHOLD else Status.MATCHED


def _is_close(best: Score, rival: Score) -> bool:
    ours, theirs = fold(best.candidate.name), fold(rival.candidate.name)
    if "extra_words" in best.penalties and "year" not in best.agreements and ours.bare in theirs.key:
        return True  # The title begins a series, and the extra words may name a missing part of it.
    # An exact fit beats one that explains less of the name: "Scary Movie" over "Scary".
    if not best.penalties and (rival.penalties.keys() == {"reading"} or len(best.agreements) > len(rival.agreements)):
        return ours.equals(theirs) and best.agreements == rival.agreements
    return best.percentage - rival.percentage < MARGIN


def same_work(one: Candidate, other: Candidate) -> bool:
    """Two editions of a book, or one work as two sources list it."""
    if one.ids & other.ids:
        return True
    if fold(one.name).bare != fold(other.name).bare or (one.kind and other.kind and one.kind != other.kind):
        return False
    same_year = bool(one.year and other.year and abs(one.year - other.year) <= 1)
    if one.creator and other.creator:
        same_creator = any(names_person(name, other.creator) for name in one.creator.split(", "))
        return same_creator and (same_year or one.kind in ("", BOOK))
    return one.source != other.source and (same_year or not (one.year and other.year))
