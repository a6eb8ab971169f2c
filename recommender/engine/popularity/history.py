import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from recommender.engine import arrays
from recommender.engine.keys import Keys
from recommender.engine.log import DAY, NOBODY
from recommender.engine.records import Document, Event
from recommender.engine.text import Corpus, tokenise

K = 2
SETTLING = 3 * DAY
TIME_BITS = 40
LEAST_SETTLED = 0.85  # The share of threads that is learned from, however young they are.
ROUNDING = 1e-6
EPOCH_WEEKDAY, SATURDAY = 3, 5  # Day 0 was a Thursday.


class History:
    """Dated threads, oldest first, and their dated events, in order of time. It needs at least one such thread."""

    def __init__(self, documents: Iterable[Document], events: Iterable[Event], language: str = "en") -> None:
        self.language = language
        self.threads = sorted((_composed(d) for d in documents if d.created is not None), key=lambda d: d.created or 0)
        keys, users, self.groups = Keys(), Keys({"": NOBODY}), Keys()
        keys.numbers(thread.key for thread in self.threads)
        self.created = np.array([thread.created for thread in self.threads], np.int64)
        self.group = self.groups.numbers(thread.scope for thread in self.threads)
        self.author = users.numbers(thread.author for thread in self.threads)

        rows = [(at, keys[item], users[user], action != "view", action == "post")
                for user, item, at, action in events if at is not None and item in keys]  # fmt: skip
        table = np.array(rows, np.int64).reshape(-1, 5)
        self.at, self.thread, self.user, self.active, self.posting = table[np.argsort(table[:, 0], kind="stable")].T
        self.arrival = np.zeros(len(table), bool)  # Whether this is its user's first event in its thread.
        self.arrival[np.unique(arrays.pair_keys(self.user, self.thread), return_index=True)[1]] = True
        self.now = int(self.at.max(initial=self.created[-1]))

    def __len__(self) -> int:
        return len(self.threads)

    @cached_property
    def corpus(self) -> Corpus:
        return tokenise((f"{thread.title}\n{thread.text}" for thread in self.threads), self.language)

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each thread, the sum of a value of its events."""
        return np.bincount(self.thread, values, len(self))

    def arrivals_by(self, keys: np.ndarray) -> "Tally":
        """People's arrivals in threads, by a key of each thread."""
        return Tally(keys[self.thread[self.arrival]], self.at[self.arrival])

    def audience(self, moment: int) -> np.ndarray:
        """The number of different people who had come to each thread by then."""
        return self.total(self.arrival & (self.at <= moment))

    def settled(self, moment: int) -> int:
        """How many threads had by then had time to find most of their audience, or else most of those posted."""
        posted, old = np.searchsorted(self.created, [moment, moment - SETTLING])
        return int(max(old, posted * LEAST_SETTLED))

    def norms(self, audience: np.ndarray, prior_threads: float = 0) -> tuple[np.ndarray, np.ndarray]:
        """For every thread, the mean and deviation in its group of `audience`, which may be of the first few only.

        Each group is given `prior_threads` further threads like those of the whole site.
        """
        group, size = self.group[: len(audience)], len(self.groups)
        count = np.maximum(np.bincount(group, minlength=size) + prior_threads, arrays.EPSILON)
        mean, square = (
            (np.bincount(group, x, size) + prior_threads * x.mean()) / count for x in (audience, audience**2)
        )
        return mean[self.group], np.sqrt(np.maximum(square - mean**2, 0))[self.group]

    def popular(self, audience: np.ndarray, k: float = K) -> np.ndarray:
        """The paper's k-popular: more people than the group's mean plus `k` standard deviations."""
        mean, deviation = self.norms(audience)
        return audience > (mean + k * deviation)[: len(audience)] + ROUNDING


def _composed(thread: Document) -> Document:
    """Normalise a thread's text, so that an accent adds nothing to its length."""
    title, text = (unicodedata.normalize("NFC", part) for part in (thread.title, thread.text))
    return thread._replace(title=title, text=text)


def at_weekend(times: np.ndarray) -> np.ndarray:
    return (times // DAY + EPOCH_WEEKDAY) % 7 >= SATURDAY


class Tally:
    """Counts how often something had happened to a key, such as a user or a group, before any moment."""

    def __init__(self, keys: np.ndarray, times: np.ndarray) -> None:
        self.marks = np.sort(_marks(keys, times))

    def before(self, keys: np.ndarray, times: np.ndarray, within: int = 2 ** (TIME_BITS - 2)) -> np.ndarray:
        ends = _marks(keys, times)
        return np.searchsorted(self.marks, ends) - np.searchsorted(self.marks, ends - within)


def _marks(keys: np.ndarray, times: np.ndarray) -> np.ndarray:
    return (keys.astype(np.int64) << TIME_BITS) + times
