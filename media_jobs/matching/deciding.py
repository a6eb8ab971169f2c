"""Whether the best result is good enough and far enough ahead."""

from enum import StrEnum

from media_jobs.matching.kinds import BOOK
from media_jobs.matching.leftovers import ONLY_REMARKS
from media_jobs.matching.paths import Clues
from media_jobs.matching.scoring import Candidate, Score
from media_jobs.matching.text import fold, names_person

THRESHOLD = 82
MARGIN = 8
WORTH_A_LOOK = 60


class Status(StrEnum):
    MATCHED = "matched"
    UNSURE = "unsure"
    NOT_FOUND = "not_found"
    DEFERRED = "deferred"


def decide(scores: list[Score]) -> Status:
    if not scores or scores[0].percentage < WORTH_A_LOOK:
        return Status.NOT_FOUND
    best = scores[0]
    rivals = (score for score in scores[1:] if not same_work(best.candidate, score.candidate))
    contested = "id" not in best.agreements and any(_is_close(best, rival) for rival in rivals)
    return Status.UNSURE if contested or best.percentage < THRESHOLD else Status.MATCHED


def could_be(clues: Clues, score: Score) -> bool:
    """Whether a name leaves a work open: it names none at all, or resembles this one and does not contradict it."""
    if not (clues.readings or clues.ids):
        return True
    return score.percentage >= WORTH_A_LOOK and not score.penalties.keys() & {"year", "sequel", "creator", "id"}


def _is_close(best: Score, rival: Score) -> bool:
    ours, theirs = fold(best.candidate.name), fold(rival.candidate.name)
    if _may_be_missing_from_series(best, rival.candidate):
        return True
    # A title beats one that explains less of the name: "Scary Movie" over "Scary".
    explains_less = theirs.key in ours.key or (not best.penalties and rival.penalties and _is_whole(rival))
    if explains_less and _is_whole(best) and not ours.equals(theirs):
        return False
    if not best.penalties and len(best.agreements) > len(rival.agreements):
        return False
    return best.percentage - rival.percentage < MARGIN


def _may_be_missing_from_series(best: Score, other: Candidate) -> bool:
    """Whether a loose fit rests on words that name a series, so that the file may be a part that the source lacks."""
    ours, theirs = fold(best.candidate.name), fold(other.name)
    if "year" in best.agreements or ours.bare == theirs.bare:
        return False
    if "subtitle" in best.penalties:  # "Dune" is not "Chapterhouse: Dune", as "Dune Messiah" shows.
        return _share_a_creator(best.candidate, other) and fold(best.read_as).bare in theirs.key
    is_guess = best.penalties.get("extra_words", 0) > ONLY_REMARKS
    return is_guess and any(ours.bare == fold(name).bare for name in other.short_names)


def _share_a_creator(one: Candidate, other: Candidate) -> bool:
    return any(names_person(name, other.creator) for name in one.creator.split(", "))


def _is_whole(score: Score) -> bool:
    """Whether the name holds the very title, and nothing in it disagrees."""
    return score.penalties.keys() <= {"reading", "extra_words"}


def same_work(one: Candidate, other: Candidate) -> bool:
    """Two editions of a book, or one work as two sources list it."""
    if one.ids & other.ids:
        return True
    if fold(one.name).bare != fold(other.name).bare or (one.kind and other.kind and one.kind != other.kind):
        return False
    same_year = bool(one.year and other.year and abs(one.year - other.year) <= 1)
    if one.creator and other.creator:
        return _share_a_creator(one, other) and (same_year or one.kind in ("", BOOK))
    return one.source != other.source and (same_year or not (one.year and other.year))
