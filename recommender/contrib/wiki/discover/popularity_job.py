"""Finds the threads that are popular or rising, and what authors may be told about each group."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import numpy as np
from django.conf import settings
from django.utils import timezone

from jobrunner.models import Run
from jobrunner.runs import Progress
from recommender import sources
from recommender.contrib.wiki.discover.models import DraftForecast, PopularThread, RisingThread, Tip
from recommender.contrib.wiki.discover.reading import RISES_FOR
from recommender.contrib.wiki.tables import replace_all
from recommender.engine.log import DAY
from recommender.engine.popularity.advice import advise, proven_draft_model
from recommender.engine.popularity.forecast import Forecast
from recommender.engine.popularity.history import History
from recommender.engine.threads import one_blas_thread
from recommender.lists import batched
from recommender.models import Impression
from recommender.registry import kinds
from recommender.snapshot import latest

MOST_THREADS = 20_000
RECENT = 30 * DAY
K = 1  # At the paper's 2, a small group would seldom have anything to show.
POPULAR_PER_GROUP = 10
FEWEST_PEOPLE = 3
LEAST_CHANCE = 0.2
READ_UP_TO = "impressions so far"


@one_blas_thread
def run(progress: Progress) -> None:
    progress.counts[READ_UP_TO] = latest(Impression)
    last = Run.objects.filter(job="popularity", state=Run.State.DONE).order_by("-pk").first()
    if (last and last.counts.get(READ_UP_TO) == progress.counts[READ_UP_TO]) or not (history := _history()):
        return
    audience, offset = history.audience(history.now), timezone.localtime().utcoffset() or timedelta()
    tips = [(int(group), *tip) for group, tips in advise(history, offset.total_seconds()) for tip in tips]
    progress.counts.update(
        popular=replace_all(PopularThread, ("thread_id", "group_id", "deviations"), _popular(history, audience)),
        rising=replace_all(RisingThread, ("thread_id", "chance", "people"), _rising(history, audience)),
        advised=replace_all(Tip, ("group_id", "trait", "word", "gain"), tips),
    )
    if model := proven_draft_model(history):
        DraftForecast(pk=1, model=model._asdict()).save()
    else:
        DraftForecast.objects.all().delete()


def _history() -> History | None:
    kind = kinds["thread"]
    threads = kind.items().filter(created__lte=timezone.now()).order_by("-created")
    pks = list(threads.values_list("pk", flat=True)[:MOST_THREADS])
    if not (documents := [document for batch in batched(pks) for document in sources.documents(kind, batch)]):
        return None
    since = datetime.fromtimestamp(min(document.created or 0 for document in documents) - 1, UTC)
    impressions = Impression.objects.interest().filter(date__range=(since, timezone.now()))
    return History(documents, sources.events(kind, impressions), settings.LANGUAGE_CODE)


def _popular(history: History, audience: np.ndarray) -> Iterator[tuple[int, int, float]]:
    mean, deviation = history.norms(audience)
    lead = (audience - mean) / np.maximum(deviation, 1e-9)
    found = np.flatnonzero(history.popular(audience, K) & (history.created > history.now - RECENT) & (audience > 1))
    taken: Counter[str] = Counter()
    for number in found[np.argsort(-lead[found], kind="stable")]:
        thread = history.threads[number]
        taken[thread.scope] += 1
        if taken[thread.scope] <= POPULAR_PER_GROUP:
            yield int(thread.key), int(thread.scope), round(float(lead[number]), 1)


def _rising(history: History, audience: np.ndarray) -> Iterator[tuple[int, float, int]]:
    forecast = Forecast(history, history.now)
    chance = np.where(audience >= forecast.bar, 1, forecast.after_first_hours())
    young = history.created > history.now - RISES_FOR.total_seconds()
    for number in np.flatnonzero(young & (audience >= FEWEST_PEOPLE) & (chance >= LEAST_CHANCE)):
        yield int(history.threads[number].key), round(float(chance[number]), 2), int(audience[number])
