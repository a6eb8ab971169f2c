"""What has drawn people in a group. A trait is chosen on older threads, and must then beat chance on newer ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import ndtri

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.log import DAY, HOUR
from recommender.engine.popularity.draft import NOTABLE, DraftModel
from recommender.engine.popularity.forecast import Forecast
from recommender.engine.popularity.history import History, at_weekend
from recommender.engine.text import tokenise

FEWEST_THREADS = 50
FEWEST_EACH_WAY = 8
CHOSEN_ON = 0.6
MOST_THREADS_TESTED = 2000
MOST_TIPS = 4
RISK = 0.05  # Of any advice at all in a group where nothing matters.
LEAST_GAIN = 0.1
SHORT_TITLE, LONG_TITLE, SHORT_TEXT, LONG_TEXT = 30, 60, 300, 1500  # In characters.
QUARTER_DAY = 6 * HOUR


class Tip(NamedTuple):
    trait: str
    word: str  # For the trait "word".
    gain: float  # How many more people such threads drew among the newer ones, as a share.


def advise(history: History, utc_offset: float = 0) -> Iterator[tuple[str, list[Tip]]]:
    """Each group that has advice, with its tips."""
    settled, audience = history.settled(history.now), history.audience(history.now)
    titles = tokenise((thread.title for thread in history.threads), history.language, stem=False)
    traits = dict(_traits(history, utc_offset))
    names = [(trait, "") for trait in traits] + [("word", word) for word in titles.vocabulary]
    has = sparse.hstack([Matrix(np.column_stack(list(traits.values()))), titles.counts() > 0], format="csr")
    groups = list(history.groups)
    for group in np.flatnonzero(np.bincount(history.group[:settled]) >= FEWEST_THREADS):
        threads = np.flatnonzero(history.group[:settled] == group)
        older, newer = np.split(threads, [int(len(threads) * CHOSEN_ON)])
        promise = _lead(has[older], audience[older])
        chosen = [trait for trait in np.argsort(-promise, kind="stable")[:MOST_TIPS] if promise[trait] > 1]
        proof, tips = _lead(has[newer], audience[newer]), []
        for trait in chosen:
            if proof[trait] > ndtri(1 - RISK / len(chosen)):
                such = has[newer][:, [trait]].toarray().ravel()
                gain = audience[newer][such].mean() / max(audience[newer][~such].mean(), 1) - 1
                if gain >= LEAST_GAIN:
                    tips.append(Tip._make((*names[trait], round(float(gain), 2))))
        if tips:
            yield groups[group], tips


def proven_draft_model(history: History) -> DraftModel | None:
    """Return the model for drafts, if one that is fitted on older threads tells the newer ones' audiences apart."""
    settled = history.settled(history.now)
    if settled < FEWEST_THREADS:
        return None
    newer = np.arange(int(settled * CHOSEN_ON), settled)[-MOST_THREADS_TESTED:]
    trial, latest = Forecast(history, history.created[newer[0]] - 1).draft_model(), Forecast(history, history.now)
    drafts = (history.threads[number] for number in newer)
    odds = np.array([trial.odds_ratio(draft.title, draft.text, history.language) for draft in drafts])
    is_promising = Matrix((odds >= NOTABLE)[:, None].astype(float))
    return latest.draft_model() if _lead(is_promising, latest.nearness[newer])[0] > ndtri(1 - RISK) else None


def _traits(history: History, utc_offset: float) -> Iterator[tuple[str, np.ndarray]]:
    title, text = (np.array([len(getattr(thread, part)) for thread in history.threads]) for part in ("title", "text"))
    yield "question", np.array(["?" in thread.title for thread in history.threads])
    yield "link", np.array(["://" in thread.text for thread in history.threads])
    yield from {"short_title": title < SHORT_TITLE, "long_title": title > LONG_TITLE}.items()
    yield from {"short_text": text < SHORT_TEXT, "long_text": text > LONG_TEXT}.items()
    local = history.created + utc_offset
    for quarter, name in enumerate(("night", "morning", "afternoon", "evening")):
        yield name, local % DAY // QUARTER_DAY == quarter
    yield from {"weekend": at_weekend(local), "weekday": ~at_weekend(local)}.items()


def _lead(has: Matrix, audience: np.ndarray) -> np.ndarray:
    """By how many standard errors threads with each trait outrank the rest: Mann and Whitney's test, with ties."""
    ordered, count = np.sort(audience), len(audience)
    ranks = np.searchsorted(ordered, audience) + np.searchsorted(ordered, audience, side="right")
    having = has.sum(axis=0)
    error = np.sqrt(ranks.var() * having * (count - having) / (count - 1)) + arrays.EPSILON
    return has.T @ (ranks - ranks.mean()) / error * (np.minimum(having, count - having) >= FEWEST_EACH_WAY)
