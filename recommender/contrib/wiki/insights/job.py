"""Counts each group's views."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from django.utils import timezone

from jobrunner.runs import Progress
from recommender import sources
from recommender.contrib.wiki.insights.models import Readership
from recommender.contrib.wiki.insights.periods import PERIODS
from recommender.contrib.wiki.recommendations import WikiKind
from recommender.contrib.wiki.tables import replace_all
from recommender.engine.log import DAY
from recommender.engine.records import FEWEST_TO_HIDE_AMONG
from recommender.models import Impression
from recommender.registry import kinds
from wiki.models import Group

TOP = 10
EPOCH = date(1970, 1, 1).toordinal()

Item = tuple[str, str]  # Its kind and id.


def run(progress: Progress) -> None:
    progress.begin("Counting views")
    progress.counts["groups"] = replace_all(Readership, ("group_id", "days", "top"), _readerships())


def _readerships() -> Iterator[tuple[int, list, dict]]:
    today = timezone.localdate().toordinal()
    days: dict[int, Counter[int]] = defaultdict(Counter)
    items: dict[int, dict[str, Counter[Item]]] = defaultdict(lambda: defaultdict(Counter))
    for (group, item, day), count in Counter(_anonymous(_views())).items():
        days[group][day] += count
        for key, period in PERIODS.items():
            if today - day < period.days:
                items[group][key][item] += count
    for group, counts in days.items():
        top = {key: [[*item, n] for item, n in views.most_common(TOP)] for key, views in items[group].items()}
        yield group, sorted(map(list, counts.items())), top


def _views() -> Iterator[tuple[int, Item, int, object]]:
    """The group, item, day and reader of each view, oldest first."""
    offset = (timezone.localtime().utcoffset() or timedelta()).total_seconds()
    group_of = {
        name: {str(pk): group for pk, group in kind.items().values_list("pk", kind.scope_field)}
        for name, kind in kinds.items()
        if isinstance(kind, WikiKind) and not kind.is_scope
    }
    views = Impression.objects.filter(item_type__in=group_of, action=Impression.Action.VIEW).exclude(date=None)
    rows = views.order_by("date", "pk").values_list("item_type", "item_id", "user", sources.Seconds("date"))
    for name, pk, user, at in rows.iterator(sources.ROWS_AT_ONCE):
        if group := group_of[name].get(pk):
            yield group, (name, pk), EPOCH + int((at + offset) // DAY), user


def _anonymous(views: Iterable[tuple[int, Item, int, object]]) -> Iterator[tuple[int, Item, int]]:
    """Holds back a group's views until enough people have made them, then dates them all to that day.

    A threshold on totals would not do: an owner could compare the counts of two hours, or of two periods. The owner,
    who knows their own views, hides nobody. Nor do visitors, who may be the owner; their views name nobody.
    """
    owners = dict(Group.objects.values_list("pk", "owner"))
    held: dict[int, tuple[list[Item], set[object]]] = defaultdict(lambda: ([], set()))
    for group, item, day, user in views:
        if user is None:
            yield group, item, day
            continue
        batch, readers = held[group]
        batch.append(item)
        if user != owners.get(group):
            readers.add(user)
        if len(readers) == FEWEST_TO_HIDE_AMONG:
            del held[group]
            yield from ((group, item, day) for item in batch)
