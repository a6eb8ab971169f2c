"""Writes pick lists, and works out which of them new activity has made stale."""

import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import F

from recommender.experiments.models import Experiment
from recommender.models import Build, Change, Impression, ListKey, PickList, method_for
from recommender.registry import kinds

T = TypeVar("T")

BATCH = 500
WRITTEN_AT_ONCE = 256
PAUSE_SECONDS = 0.015  # SQLite keeps no queue for its write lock, so a request gets it only in a gap.
TOLD_OF_NEW_ITEMS = 300  # The rest learn of them at their next visit.


class KeyedList(NamedTuple):
    """The columns of a `PickList` that ranking gives."""

    key: str
    entries: list[list[str]]
    vectors: bytes = b""


def batched(values: Sequence[T], size: int = BATCH) -> Iterator[Sequence[T]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def write(lists: Iterable[KeyedList], as_of: datetime, experiment: Experiment | None) -> int:
    """Store lists made from what was known `as_of` then. Any that was written since is newer, and stays."""
    written, pause, lists = 0, 0.0, iter(lists)
    while batch := {ranked.key: ranked for ranked in islice(lists, WRITTEN_AT_ONCE)}:
        time.sleep(pause)
        written, pause = written + _write(batch, as_of, experiment), PAUSE_SECONDS
    return written


@transaction.atomic
def _write(lists: dict[str, KeyedList], as_of: datetime, experiment: Experiment | None) -> int:
    rows = PickList.objects.filter(pk__in=lists)
    newer = set(rows.filter(written__gt=as_of).values_list("pk", flat=True))
    keys = _of_present_users([ListKey(*key.split("\t")) for key in lists if key not in newer])
    PickList.objects.bulk_create(
        [
            key.row(
                entries=lists[str(key)].entries,
                vectors=lists[str(key)].vectors,
                written=as_of,
                method=method_for(key.user, experiment),
            )
            for key in keys
        ],
        update_conflicts=True,
        update_fields=["entries", "vectors", "written", "method"],
        unique_fields=["key"],
    )
    rows.filter(wanted__lte=as_of).update(wanted=None)
    return len(keys)


def mark_stale(build: Build) -> None:
    """Want the lists of those who did something since the last call, and those that a saved item may enter."""
    last = Impression.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    new = Impression.objects.filter(pk__range=(build.last_impression + 1, last))
    active = set(new.values_list("item_type", "user").iterator())
    changes = list(Change.objects.filter(pk__gt=build.last_change).order_by("pk").values_list("pk", "kind", "key"))
    everyone = {str(user) for _, user in active if user is not None}
    for name in kinds:
        # A view of any kind informs every list. After a backlog, those of other kinds can wait until next shown.
        of_this_kind = {str(user) for of, user in active if user is not None and of == name}
        users = everyone if len(everyone) <= BATCH else of_this_kind
        for batch in batched(sorted(users)):
            _want_for_users(name, batch)
        if items := {key for _, of, key in changes if of == name}:
            _want_for_items(name, sorted(items))
    if active or changes:
        build.last_impression = max(last, build.last_impression)
        build.last_change = changes[-1][0] if changes else build.last_change
        Build.objects.filter(pk=build.pk).update(last_impression=build.last_impression, last_change=build.last_change)


@transaction.atomic
def _want_for_users(kind: str, users: Sequence[Any]) -> None:
    theirs = PickList.objects.filter(user__in=users)
    keys = [key for key in theirs.values_list("pk", flat=True) if key.startswith(f"{kind}\t")]
    PickList.objects.filter(pk__in=keys).want()
    missing = {str(ListKey(kind, user)) for user in users} - set(keys)
    PickList.objects.want_keys(_of_present_users([ListKey(*key.split("\t")) for key in missing]))


def _want_for_items(kind: str, items: Sequence[str]) -> None:
    personal = PickList.objects.filter(kind=kind).exclude(user=None)
    keys = list(personal.order_by(F("shown").desc(nulls_last=True)).values_list("pk", flat=True)[:TOLD_OF_NEW_ITEMS])
    PickList.objects.filter(pk__in=keys).want()
    related = [] if kinds[kind].is_scope else [ListKey(kind, about=item) for item in items[:BATCH]]
    PickList.objects.want_keys([ListKey(kind), *related])


def _of_present_users(keys: list[ListKey]) -> list[ListKey]:
    users = get_user_model()._default_manager.filter(pk__in={key.user for key in keys} - {""})
    present = {"", *map(str, users.values_list("pk", flat=True))}
    return [key for key in keys if key.user in present]
