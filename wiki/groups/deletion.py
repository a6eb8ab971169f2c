"""Deleting a group: it is closed to everyone at once, and then its rows go in batches."""

from django.db import transaction
from django.utils import timezone

from jobrunner.runs import enqueue
from wiki.core.batches import Work, delete_in_batches, finishes_in_request
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, JoinRule, Level, Membership, new_join_token


def delete_group(user: User, group: Group) -> None:
    with transaction.atomic():
        require(user, lock_group(group.pk), Level.OWN)
        close(group)
    if not finishes_in_request(purge(group)):
        enqueue("deletions")


def close(group: Group) -> None:
    """Leave the group private, with nobody in it, and free its address. The caller holds its lock."""
    group.memberships.update(status=Membership.Status.BANNED)
    Group.objects.filter(pk=group.pk).update(
        deleted=timezone.now(), owner=None, join_rule=JoinRule.INVITATION, slug=new_join_token()
    )


def purge(group: Group) -> Work:
    yield from delete_in_batches(group.threads.all())  # A page would take its whole discussion in one write.
    yield from delete_in_batches(Group.objects.filter(pk=group.pk))
