"""Counts each group's views, and once a day tests the recommender on the site's history."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from heapq import nlargest

from django.utils import timezone

from jobrunner.runs import Progress
from recommender import sources, store
from recommender.contrib.wiki.insights.models import FEWEST_TO_HIDE_AMONG, Appraisal, Readership
from recommender.contrib.wiki.insights.periods import PERIODS
from recommender.contrib.wiki.recommendations import WikiKind
from recommender.contrib.wiki.tables import replace_all
from recommender.engine.backtest import backtest
from recommender.engine.log import DAY
from recommender.models import Build, Impression
from recommender.registry import kinds

TOP = 10
APPRAISE_EVERY = timedelta(days=1)
EPOCH = date(1970, 1, 1).toordinal()


def run(progress: Progress) -> None:
    progress.begin("Counting views")
    progress.counts["groups"] = replace_all(Readership, ("group_id", "days", "top"), _readerships())
    recent = Appraisal.objects.filter(made__gt=timezone.now() - APPRAISE_EVERY, lists__gt=0)
    if not recent.exists() and (build := Build.objects.current()):
        progress.begin("Replaying history")
        _appraise(build)


def _readerships() -> Iterator[tuple[int, list, dict]]:
    offset = (timezone.localtime().utcoffset() or timedelta()).total_seconds()
    today = timezone.localdate().toordinal()
    days: dict[int, Counter[int]] = defaultdict(Counter)
    items: dict[int, dict[str, Counter[tuple[str, str]]]] = defaultdict(lambda: defaultdict(Counter))
    last_read: dict[int, dict[object, int]] = defaultdict(dict)
    for name, kind in kinds.items():
        if kind.is_scope or not isinstance(kind, WikiKind):
            continue
        group_of = {str(pk): group for pk, group in kind.items().values_list("pk", kind.scope_field)}
        views = Impression.objects.filter(item_type=name, action=Impression.Action.VIEW).exclude(date=None)
        daily: Counter[tuple[int, str, int]] = Counter()
        rows = views.values_list("item_id", "user", sources.Seconds("date"))
        for item, user, at in rows.iterator(sources.ROWS_AT_ONCE):
            if group := group_of.get(item):
                day = EPOCH + int((at + offset) // DAY)
                daily[group, item, day] += 1
                reader = user or (item, day)  # Visitors cannot be told apart, except by what they open and when.
                last_read[group][reader] = max(day, last_read[group].get(reader, day))
        for (group, item, day), count in daily.items():
            days[group][day] += count
            for key, period in PERIODS.items():
                if today - day < period.days:
                    items[group][key][name, item] += count
    for group, counts in days.items():
        latest = nlargest(FEWEST_TO_HIDE_AMONG, last_read[group].values())
        top = {
            key: [[*item, n] for item, n in views.most_common(TOP)]
            for key, views in items[group].items()
            if sum(today - day < PERIODS[key].days for day in latest) == FEWEST_TO_HIDE_AMONG
        }
        yield group, sorted(map(list, counts.items())), top


def _appraise(build: Build) -> None:
    try:
        snapshot = store.load(build)
    except store.UnusableModelError:
        return  # The recommendation job replaces it.
    for name, site in snapshot.sites.items():
        if not kinds[name].is_scope:
            Appraisal(kind=name, **backtest(site, sources.access(kinds[name]))._asdict()).save()
