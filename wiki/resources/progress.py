"""Keeps each member's place in what they play and read."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from wiki import signals
from wiki.core.types import Reader, User
from wiki.resources.models import Progress, Resource

VIDEO_ENDS_AT = 0.9  # Only the credits are left.
OTHERS_END_AT = 0.99

# user, before, after: their furthest share of some file, from 0 to 1, has changed
changed = Signal()
# Append a function that tells whether a member lets their history be recorded.
consents: list[Callable[[User], bool]] = []


def is_kept_for(user: Reader) -> bool:
    return user.is_authenticated and all(consent(user) for consent in consents)


def position_in(user: Reader, resource: Resource) -> float:
    positions = Progress.objects.filter(user=user.pk, resource=resource).values_list("position", flat=True)
    return positions.first() or 0


@transaction.atomic
def record(user: User, resource: Resource, *, position: float, share: float) -> None:
    """The caller has checked that the member may read the file."""
    if not is_kept_for(user):
        return
    progress, is_new = Progress.objects.select_for_update().get_or_create(user=user, resource=resource)
    before = progress.furthest_share
    is_at_end = share >= (VIDEO_ENDS_AT if resource.medium == "video" else OTHERS_END_AT)
    progress.position, progress.share = (0, 1) if is_at_end else (position, share)
    progress.finished |= is_at_end
    progress.updated = timezone.now()
    progress.save()
    if is_new:  # Whatever has progress is listed in their history, where they can remove it.
        signals.interacted.send(Resource, user=user, item=resource, action="view")
    changed.send(Resource, user=user, before=before, after=progress.furthest_share)


def finish(user: User, resources: Iterable[Resource]) -> None:
    for resource in resources:
        record(user, resource, position=0, share=1)


def forget(user: User, resource_ids: Iterable[int]) -> None:
    if Progress.objects.filter(user=user, resource__in=resource_ids).delete()[0]:
        changed.send(Resource, user=user, before=1.0, after=0.0)


def personal_data(user: User) -> dict[str, Iterable[Any]]:
    """A file that they may no longer read is given without its name."""
    rows = Progress.objects.filter(user=user)
    readable = Resource.objects.visible_to(user)
    columns = ("resource", "position", "share", "finished", "updated")
    named = rows.filter(resource__in=readable).values("resource__name", *columns)
    return {"progress": [*named, *rows.exclude(resource__in=readable).values(*columns)]}
