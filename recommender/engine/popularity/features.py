"""Columns with a row for each thread. None reads anything from after the moment that it is for."""

from collections.abc import Iterator

import numpy as np

from recommender.engine.log import DAY, HOUR, NOBODY
from recommender.engine.popularity.draft import wording
from recommender.engine.popularity.history import History, Tally, at_weekend

WINDOW = 6 * HOUR
LARGEST_SHARE_OF_BAR = 1.2
LATE_AFTER_HOURS = (0.5, 2, 4)
WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY
OCCASIONAL = ((WEEK, 1), (MONTH, 10), (YEAR, 1))  # A guest is occasional with fewer events than this in that time.
GROUP_SPANS = (WINDOW, DAY, 3 * DAY, WEEK, YEAR)

Columns = Iterator[np.ndarray]


def before_posting(history: History) -> Columns:
    yield from of_wording(history)
    yield from _timing(history.created)
    yield from _author(history)


def of_wording(history: History) -> Columns:
    yield from np.array([wording(thread.title, thread.text) for thread in history.threads], float).T


def _timing(created: np.ndarray) -> Columns:
    yield np.sin(2 * np.pi * created / DAY)
    yield np.cos(2 * np.pi * created / DAY)
    yield at_weekend(created)


def _author(history: History) -> Columns:
    author, created = history.author, history.created
    known = author != NOBODY
    deeds = Tally(history.user, history.at).before(author, created) * known
    yield np.log1p(deeds)
    yield deeds == 0
    started = Tally(author, created).before(author, created) * known
    drawn = history.arrivals_by(author).before(author, created) * known
    yield np.log1p(started)
    yield np.log((drawn + 1) / (started + 1))
    yield np.log((drawn + 1) / (started + 1)) * np.log1p(started)


def first_hours(history: History, bar: np.ndarray) -> Columns:
    """`bar` is the audience that would make each thread popular. The first column says how near it has come."""
    age = np.maximum(history.at - history.created[history.thread], 0)
    early = age <= WINDOW
    came = history.arrival & early
    people = history.total(came)
    yield np.log((people + 1) / (bar + 1))
    yield np.minimum(people / bar, LARGEST_SHARE_OF_BAR)
    yield np.minimum(people / bar, LARGEST_SHARE_OF_BAR) ** 2
    yield np.log1p(people)
    for hours in LATE_AFTER_HOURS:
        yield np.log1p(history.total(came & (age > hours * HOUR)))
    yield np.log1p(history.total(came * age / WINDOW))
    yield np.log1p(history.total(early * np.exp2(np.minimum(age - WINDOW, 0) / HOUR)))
    for deeds in (early, early & history.active, early & history.posting, came & ~history.active):
        yield np.log1p(history.total(deeds))
    by_author = history.user == history.author[history.thread]
    yield np.log1p(history.total(early & by_author))

    # Regulars answer everything. A thread that brings in the others is reaching further.
    guests, deeds = came & ~by_author, Tally(history.user, history.at)
    for span, few in OCCASIONAL:
        yield np.log1p(history.total(guests & (deeds.before(history.user, history.at, span) < few)))
    yield history.total(guests * np.log1p(deeds.before(history.user, history.at, MONTH))) / np.maximum(people, 1)

    # The same crowd says more in a quiet hour, and has more to draw on in a busy group.
    arrivals, ends = history.arrivals_by(history.group), history.created + WINDOW
    for span in GROUP_SPANS:
        yield np.log1p(arrivals.before(history.group, ends, span))
    yield people <= 1
    yield np.log1p(people) * np.log(bar)
