"""What a member has viewed, and their say over it."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from precompiled import inserting, precompiled
from recommender import conf, signals
from recommender.durability import unsynced
from recommender.models import Change, Entry, Impression, PickList, Showing, Unlogged
from recommender.registry import kind_of

DELETED_AT_ONCE = 5000

_insert = inserting(Impression)


def log_view(user: Any, item: Model, action: str = Impression.Action.VIEW, at: datetime | None = None) -> None:
    """`user` may be anonymous. `action` is "view", "comment", "post" or "vote"."""
    if is_logged(user):
        with unsynced():
            _insert(user=user.pk, **_naming(item), action=Impression.Action(action).value, date=at or timezone.now())


def is_logged(user: Any) -> bool:
    return user.pk is None or not _unlogged(user)


@precompiled
def _unlogged(user: Any) -> QuerySet:
    return Unlogged.objects.filter(pk=user.pk).values_list("pk")


def set_logging(user: Any, on: bool) -> None:
    if on:
        Unlogged.objects.filter(pk=user.pk).delete()
    else:
        Unlogged.objects.get_or_create(user=user)


def dismiss(user: Any, item: Model) -> None:
    Impression.objects.create(user=user, **_naming(item), action=Impression.Action.DISMISS)


def undo_dismissal(user: Any, kind: str, item_id: str) -> None:
    Impression.objects.dismissals().filter(user=user, item_type=kind, item_id=item_id).delete()
    PickList.objects.filter(user=user, kind=kind).want()


@transaction.atomic
def forget(user: Any, kind: str, item_id: str) -> None:
    Impression.objects.interest().filter(user=user, item_type=kind, item_id=item_id).delete()
    signals.item_forgotten.send(Impression, user=user, kind=kind, item_id=item_id)
    Change.objects.create(key=str(user.pk))
    # The picks that name the item go at once. The rest stay until the worker has ranked them again.
    now = timezone.now()
    for row in PickList.objects.filter(user=user):
        entries = [entry for entry in row.entries if not Entry(*entry).names(row.kind, kind, item_id)]
        PickList.objects.filter(pk=row.pk).update(entries=entries, written=now, wanted=now)


@transaction.atomic
def forget_everything(user: Any) -> None:
    Impression.objects.filter(user=user).delete()
    Showing.objects.filter(user=user).delete()
    signals.history_cleared.send(Impression, user=user)
    Change.objects.create(key=str(user.pk))
    now = timezone.now()
    PickList.objects.filter(user=user).update(entries=[], vectors=b"", written=now, wanted=now)


def expire() -> int:
    """Delete what is past its time, in batches so that no request waits. Returns the number of impressions."""
    limit = timezone.now() - conf.history_lifetime()
    _delete(Showing.objects.filter(date__lt=limit))
    signals.history_expired.send(Impression, before=limit)
    return _delete(Impression.objects.interest().filter(date__lt=limit, imported=False))


def _delete(rows: QuerySet) -> int:
    pks = list(rows.values_list("pk", flat=True))
    for start in range(0, len(pks), DELETED_AT_ONCE):
        rows.filter(pk__in=pks[start : start + DELETED_AT_ONCE]).delete()
    return len(pks)


def _naming(item: Model) -> dict[str, str]:
    return {"item_type": kind_of(item).name, "item_id": str(item.pk)}
