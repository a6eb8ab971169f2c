"""Each task hides some of what people did, and says what each of them should then be offered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from recommender.activity_files import Activity
from recommender.engine.log import DAY, HOUR
from recommender.engine.records import Event

MOST_USERS = 1500
REPLAY_MOMENTS = np.linspace(0.8, 0.98, 12)  # As shares of all first views.
GROUP_MOMENTS = np.linspace(0.5, 1, 6)
SHORTEST_REPLAYED, SHORTEST_HELD_OUT = 3, 5
MOST_HIDDEN = 10
TOPIC_SITES = [(5, 10)] * 6 + [(20, 50)] * 2  # How many topics each made-up site has, and how many threads on each.
SHORTEST_TEXT, SMALLEST_TOPIC = 101, 50
YOUNG_NOW, YOUNG_AGE, YOUNG_GROUPS, YOUNG_READERS = 1_700_000_000, 14 * DAY, 5, 2


@dataclass
class Split:
    past: Activity
    wanted: dict[str, set[str]]  # By user.
    at: int | None = None
    items_are: str = "threads"
    kind: str = "item"


def replay(activity: Activity, days: float) -> Iterator[Split]:
    """At twelve moments: which existing threads does each member turn to in the next days?"""
    events = _in_order(activity.events)
    firsts = _firsts(events)
    for at in np.quantile([event.at for event in firsts], REPLAY_MOMENTS).astype(int).tolist():
        past = _as_of(activity, events, at)
        existing = {item.id for item in past.items}
        lengths = Counter(event.user for event in firsts if event.at <= at)
        soon = [event for event in firsts if at < event.at <= at + days * DAY and event.item in existing]
        if wanted := _by_user(event for event in soon if lengths[event.user] >= SHORTEST_REPLAYED):
            yield Split(past, wanted, at)


def holdout(activity: Activity, days: float) -> Iterator[Split]:
    """The last fifth of each history is hidden, ten items at most. Without times, a random fifth is."""
    firsts = _firsts(_in_order(activity.events))
    lengths, seen = Counter(event.user for event in firsts), Counter()
    past, hidden = [], []
    for event in firsts:
        length = lengths[event.user]
        shown = length if length < SHORTEST_HELD_OUT else length - min(ceil(length / 5), MOST_HIDDEN)
        (past if seen[event.user] < shown else hidden).append(event)
        seen[event.user] += 1
    yield Split(Activity(activity.items, past), _by_user(hidden), items_are="resources")


def last(activity: Activity, days: float) -> Iterator[Split]:
    """Each user's last row is hidden, as in the papers on sequence models."""
    histories = defaultdict(list)
    for event in activity.events:
        histories[event.user].append(event)
    wanted = {user: {history.pop().item} for user, history in histories.items()}
    past = [event for history in histories.values() for event in history]
    yield Split(Activity(activity.items, past), wanted, items_are="resources")


def groups(activity: Activity, days: float) -> Iterator[Split]:
    """At five moments: which groups does each member enter before the next?"""
    events, group_of = _in_order(activity.events), {item.id: item.group for item in activity.items}
    entries = _firsts([event._replace(item=group_of[event.item]) for event in events])
    for at, until in pairwise(np.quantile([entry.at for entry in entries], GROUP_MOMENTS).astype(int).tolist()):
        past = _as_of(activity, events, at)
        users, existing = {event.user for event in past.events}, {item.group for item in past.items}
        soon = [entry for entry in entries if at < entry.at <= until and entry.item in existing and entry.user in users]
        yield Split(past, _by_user(soon), at, kind="group")


def topics(activity: Activity, days: float) -> Iterator[Split]:
    """On a new site with no dates or groups: after five threads on a topic, are the picks on that topic?"""
    by_topic = defaultdict(list)
    for item in activity.items:
        if len(item.text) >= SHORTEST_TEXT:
            by_topic[item.group].append(item)
    names = sorted(name for name, items in by_topic.items() if len(items) >= SMALLEST_TOPIC)
    for seed, (count, each) in enumerate(TOPIC_SITES):
        chance, sampling = np.random.default_rng(seed), np.random.RandomState(seed)
        chosen = chance.choice(names, min(count, len(names)), replace=False).tolist()
        drawn = [item for name in sorted(chosen) for item in _shuffled(by_topic[name], sampling)[:each]]
        items = [item._replace(id=str(n)) for n, item in enumerate(_shuffled(drawn, np.random.RandomState(seed)))]
        views, wanted = [], {}
        for user, name in enumerate(chosen):
            on_topic = [item.id for item in items if item.group == name]
            read = chance.choice(on_topic, 5, replace=False).tolist()
            views += [Event(str(user), item, None, "view") for item in read]
            wanted[str(user)] = set(on_topic) - set(read)
        unread = sorted({item.id for item in items} - {view.item for view in views})
        views += [Event(f"passer{item}", item, None, "view") for item in unread]  # So that view counts tell nothing.
        yield Split(Activity([item._replace(group="all", created=None, author="") for item in items], views), wanted)


def young(activity: Activity, days: float) -> Iterator[Split]:
    """As `topics`, after three threads, on a site with dates, mixed groups and a few readers for each thread."""
    for seed, split in enumerate(topics(activity, days)):
        chance, count = np.random.default_rng(seed), len(split.past.items)
        created = YOUNG_NOW - chance.integers(HOUR, YOUNG_AGE, count)
        places = zip(split.past.items, created.tolist(), chance.integers(YOUNG_GROUPS, size=count), strict=True)
        items = [item._replace(created=date, group=f"g{group}") for item, date, group in places]
        read = np.repeat(range(count), chance.poisson(YOUNG_READERS, count))
        times = chance.integers(created[read], YOUNG_NOW - HOUR // 2).tolist()
        views = [Event(f"passer{n}", items[item].id, times[n], "view") for n, item in enumerate(read)]
        wanted = {}
        for user, on_topic in split.wanted.items():
            own = [view for view in split.past.events if view.user == user]
            views += [view._replace(at=YOUNG_NOW - 60) for view in own[:3]]
            wanted[user] = on_topic | {view.item for view in own[3:]}
        yield Split(Activity(items, sorted(views, key=lambda view: view.at)), wanted, YOUNG_NOW)


TASKS = {task.__name__: task for task in (replay, holdout, last, groups, topics, young)}


def _shuffled(rows: list, sampling: np.random.RandomState) -> list:
    return [rows[place] for place in sampling.permutation(len(rows))]


def _in_order(events: list[Event]) -> list[Event]:
    """Sort events by time. Ties are shuffled, so that the order of the rows gives nothing away."""
    return sorted(_shuffled(events, np.random.RandomState(0)), key=lambda event: event.at or 0)


def _firsts(events: list[Event]) -> list[Event]:
    firsts = {}
    for event in events:
        firsts.setdefault((event.user, event.item), event)
    return list(firsts.values())


def _as_of(activity: Activity, events: list[Event], at: int) -> Activity:
    items = [item for item in activity.items if item.created is not None and item.created <= at]
    existing = {item.id for item in items}
    return Activity(items, [event for event in events if event.at <= at and event.item in existing])


def _by_user(events: Iterable[Event]) -> dict[str, set[str]]:
    wanted = defaultdict(set)
    for event in events:
        wanted[event.user].add(event.item)
    return {user: wanted[user] for user in _shuffled(sorted(wanted), np.random.RandomState(0))[:MOST_USERS]}
