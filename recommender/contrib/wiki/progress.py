"""A member's progress in files is part of their history: it obeys the same switches, and shapes their picks."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from recommender import history, signals
from recommender.models import PickList
from wiki.core.batches import delete_in_batches
from wiki.core.types import User
from wiki.resources import progress
from wiki.resources.models import Progress

TELLING_SHARES = (0.1, 0.9)  # Passing one turns a glance into interest, or interest into having finished.

progress.consents.append(history.is_logged)


@receiver(progress.changed, dispatch_uid="recommender.progress")
def rank_again(user: User, before: float, after: float, **kwargs: Any) -> None:
    if any((before < share) != (after < share) for share in TELLING_SHARES):
        PickList.objects.filter(user=user).want()


@receiver(signals.item_forgotten, dispatch_uid="recommender.progress")
def forget_item(user: User, kind: str, item_id: str, **kwargs: Any) -> None:
    if kind == "resource" and item_id.isdecimal():
        Progress.objects.filter(user=user, resource=int(item_id[:18])).delete()


@receiver(signals.history_cleared, dispatch_uid="recommender.progress")
def forget_everything(user: User, **kwargs: Any) -> None:
    Progress.objects.filter(user=user).delete()


@receiver(signals.history_expired, dispatch_uid="recommender.progress")
def expire(before: datetime, **kwargs: Any) -> None:
    for _batch in delete_in_batches(Progress.objects.filter(updated__lt=before)):
        pass
