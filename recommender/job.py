"""The hourly job. It rebuilds the model daily, or whenever that is cheap or needed; otherwise it only catches up."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from jobrunner.runs import Progress
from jobrunner.shards import fan_out
from recommender import growth, history, lists, live, sources, store
from recommender.experiments import actions as experiments
from recommender.experiments.models import Experiment
from recommender.lists import KeyedList
from recommender.models import Build, Change, ListKey, PickList
from recommender.registry import kinds
from recommender.snapshot import Snapshot

REBUILD_EVERY = timedelta(days=1)
LISTS_PER_SHARD = 1024
CAUGHT_UP_AT_ONCE = 4096
MADE_AHEAD = 1000  # Lists of a scope, or beside an item. Any others are made when first wanted.


def run(progress: Progress) -> None:
    build, experiment = Build.objects.current(), experiments.current()
    try:
        if (
            build
            and build.experiment == experiment
            and not build.outdated
            and build.started > timezone.now() - REBUILD_EVERY
        ):
            snapshot = store.opened(build)
            if growth.is_worth_catching_up(snapshot):
                catch_up(progress, build, snapshot)
                return
    except store.UnusableModelError:
        progress.counts["unusable models replaced"] += 1
    finally:
        store.close()
    try:
        rebuild(progress, build, experiment)
    finally:
        store.close()


def catch_up(progress: Progress, build: Build, snapshot: Snapshot) -> None:
    lists.mark_stale(build)
    keys, now = sorted(live.wanted_keys()), timezone.now()
    progress.begin("Catching up", len(keys))
    if keys:
        snapshot.catch_up()
    for batch in lists.batched(keys, CAUGHT_UP_AT_ONCE):
        progress.counts["lists"] += lists.write(snapshot.lists(batch), now, build.experiment)
        progress.done += len(batch)


def rebuild(progress: Progress, previous: Build | None, experiment: Experiment | None) -> None:
    """Nothing that readers see changes until every new list is ready."""
    store.discard_all_but(previous)
    if expired := history.expire():
        progress.counts["expired impressions"] = expired
    build = Build.objects.create(experiment=experiment)
    snapshot = Snapshot.build(progress, previous.weights if previous else {}, experiment)
    store.save(build, snapshot)
    shards = [[build.pk, batch] for batch in lists.batched(list(map(str, _keys(snapshot))), LISTS_PER_SHARD)]
    for ranked in fan_out(progress, "Ranking", "recommender.job.rank", shards):
        progress.counts["lists"] += lists.write(map(_from_json, ranked), build.started, experiment)
    Build.objects.filter(pk=build.pk).update(complete=True)
    Experiment.objects.unfinished().filter(pk=build.experiment_id or 0, started=None).update(started=timezone.now())
    # Lists that were not made again may rest on expired views. They come back when next wanted.
    for batch in lists.batched(list(PickList.objects.filter(written__lt=build.started).values_list("pk", flat=True))):
        PickList.objects.filter(pk__in=batch, written__lt=build.started).delete()
    Change.objects.filter(pk__lt=build.last_change).delete()
    store.discard_all_but(build)


def rank(shard: tuple[int, list[str]]) -> list[tuple[str, list, str]]:
    build_id, keys = shard
    ranked = store.opened(Build.objects.get(pk=build_id)).lists(keys)
    return [(key, entries, vectors.hex()) for key, entries, vectors in ranked]


def _from_json(ranked: tuple[str, list, str]) -> KeyedList:
    key, entries, vectors = ranked
    return KeyedList(key, entries, bytes.fromhex(vectors))


def _keys(snapshot: Snapshot) -> Iterator[ListKey]:
    in_use = PickList.objects.filter(shown__gt=timezone.now() - 7 * REBUILD_EVERY)
    for name, kind in kinds.items():
        keys = {ListKey(name)} | {
            ListKey(*key.split("\t")) for key in in_use.filter(kind=name).values_list("pk", flat=True)
        }
        if site := snapshot.sites.get(name):
            members = (user for user, _ in sources.access(kind).members)
            keys |= {ListKey(name, user) for user in (*site.users, *members)}
            if not kind.is_scope:
                keys |= {ListKey(name, scope=scope) for scope in list(site.scopes)[-MADE_AHEAD:]}
                keys |= {ListKey(name, about=item) for item in list(site.items)[-MADE_AHEAD:]}
        yield from sorted(keys)
