"""Keeps lists current between rebuilds. Requests only leave rows behind; this sweep finds them within seconds."""

from django.db.models import QuerySet
from django.utils import timezone

from jobrunner.tasks import run_soon
from recommender import lists
from recommender.models import Build, PickList

LISTS_PER_SWEEP = 500


def sweep() -> None:
    if not (build := Build.objects.current()):
        return
    lists.mark_stale(build)
    if wanted := wanted_keys()[:LISTS_PER_SWEEP]:
        _rewrite(build, list(wanted))


def wanted_keys() -> "QuerySet[PickList, str]":
    """List the wanted lists, latest first, so that whoever is here now never waits behind a backlog."""
    return PickList.objects.filter(wanted__isnull=False).order_by("-wanted").values_list("pk", flat=True)


def _rewrite(build: Build, keys: list[str]) -> None:
    from recommender import growth, store  # An idle worker never loads NumPy.

    try:
        snapshot, now = store.opened(build), timezone.now()
    except store.UnusableModelError:
        return ask_for_rebuild(build)
    if growth.is_outgrown(snapshot):
        return ask_for_rebuild(build)
    try:
        snapshot.catch_up()
        lists.write(snapshot.lists(keys), now, build.experiment)
    except Exception:
        store.close()  # It may be half updated.
        raise


def ask_for_rebuild(build: Build) -> None:
    if Build.objects.filter(pk=build.pk, outdated=False).update(outdated=True):
        run_soon("recommend")
