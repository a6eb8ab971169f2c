"""Which searches to make for a file, and when to stop."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from media_jobs.matching.deciding import THRESHOLD, Status, decide
from media_jobs.matching.doubts import MUCH
from media_jobs.matching.paths import Clues
from media_jobs.matching.scoring import Score
from media_jobs.matching.segmenting import segmented
from media_jobs.matching.text import fold, query_of, words
from media_jobs.matching.vocabulary import words_of

MOST_READINGS = 4
SUPERSCRIPTS = {"2": "²", "3": "³"}


@dataclass(frozen=True)
class Query:
    title: str
    extra: str = ""  # A creator or a year, to tell namesakes apart.


def plan(clues: Clues, scores: Callable[[], list[Score]]) -> Iterator[Query]:
    """The caller makes each search before it takes the next, and `scores` ranks all that has been found so far."""
    asked = []
    for query in islice(queries(clues), MOST_READINGS):
        if scores() and scores()[0].percentage >= THRESHOLD:
            break
        asked.append(query)
        yield query
    for query in _with_superscript(clues):
        if not scores() or scores()[0].percentage < THRESHOLD:
            asked.append(query)
            yield query
    for query in _for_ends(clues):
        if not scores():
            asked.append(query)
            yield query
    # A search with other words may bring one work of a title and miss its namesakes.
    if decide(scores()) == Status.MATCHED and not scores()[0].agreements:
        name = scores()[0].candidate.name
        if not any(fold(query.title).equals(fold(name)) for query in asked):
            yield Query(query_of(name))


def queries(clues: Clues) -> Iterator[Query]:
    """Yield the searches for each reading, the likeliest first."""
    readings = [reading for reading in clues.readings if reading.doubt < MUCH]
    if not readings:
        yield from (Query(value) for _, value in sorted(clues.ids))
    seen = set()
    for place, reading in enumerate(readings):
        extras = [reading.creator or clues.author_folder, ""]
        if place == 0 and reading.year:
            extras.append(str(reading.year))
        for title in _spellings(query_of(reading.title)):
            for extra in extras:
                if (key := frozenset(words(f"{title} {extra}"))) not in seen:
                    seen.add(key)
                    yield Query(title, query_of(extra))


def _spellings(title: str) -> Iterator[str]:
    yield title
    yield segmented(title)


def _with_superscript(clues: Clues) -> Iterator[Query]:
    """To a search engine "Alien³" is one word, which "Alien 3" does not find."""
    for reading in clues.readings[:1]:
        title = query_of(reading.title)
        raised = re.sub(r"(?<=[^\W\d]) ?([23])\b", lambda digit: SUPERSCRIPTS[digit[1]], title, count=1)
        if raised != title and reading.doubt < MUCH:
            yield Query(raised)


def _for_ends(clues: Clues) -> Iterator[Query]:
    """For an engine that wants every word, and so found nothing: a title is mostly at one end of a name."""
    for reading in clues.readings[:1]:
        telling = [word.text for word in words_of(reading.title) if word.is_telling]
        if len(telling) > 2 and reading.doubt < MUCH:
            yield from (Query(" ".join(end)) for end in (telling[:2], telling[-2:]))
