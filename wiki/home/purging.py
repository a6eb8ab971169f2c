"""Deleting from the trash for good. Rows leave it in one short write, by the time `PURGED`, and then go in batches."""

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from jobrunner.runs import enqueue
from wiki.core.batches import Work, delete_in_batches, finishes_in_request
from wiki.core.shown import fingerprint, require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level
from wiki.pages.actions import trashed_with
from wiki.pages.models import PURGED, Page
from wiki.resources import trash
from wiki.resources.models import Resource
from wiki.threads.models import Thread


def state_of(group: Group) -> str:
    """Changes whenever something more is put in the trash."""
    return fingerprint(*(rows.aggregate(Max("trashed")) for rows in (trash.pages_of(group), trash.resources_of(group))))


def purge_page(user: User, page: Page) -> None:
    """Delete a page that is in the trash, and those that went with it, with their history, files and discussions."""
    with transaction.atomic():
        require(user, lock_group(page.group_id), Level.MODERATE)
        if current := trash.pages_of(page.group).filter(pk=page.pk).first():
            ids = [doomed.pk for level in trashed_with(current) for doomed in level]
            Page.with_trash.filter(pk__in=ids).update(trashed=PURGED)
    _finish(page.group)


def purge_resource(user: User, resource: Resource) -> None:
    group = resource.page.group
    with transaction.atomic():
        require(user, lock_group(group.pk), Level.MODERATE)
        trash.resources_of(group).filter(pk=resource.pk).update(trashed=PURGED)
    _finish(group)


def empty_trash(user: User, group: Group, *, shown: str | None = None) -> None:
    with transaction.atomic():
        require(user, lock_group(group.pk), Level.MODERATE)
        warning = _("The trash was not emptied, because what is in it has changed. Look again.")
        require_unchanged(shown, state_of(group), warning)
        trash.resources_of(group).update(trashed=PURGED)
        Page.with_trash.filter(group=group).exclude(trashed=None).update(trashed=PURGED)
    _finish(group)


def _finish(group: Group) -> None:
    if not finishes_in_request(delete_purged(group)):
        enqueue("deletions")


def delete_purged(group: Group | None = None) -> Work:
    """Delete the rows of one group, or of all."""
    pages, resources = Page.with_trash.filter(trashed=PURGED), Resource.with_trash.filter(trashed=PURGED)
    if group:
        pages, resources = pages.filter(group=group), resources.filter(page__group=group)
    # A folder would take its contents in one write, and a page its discussion.
    yield from delete_in_batches(Resource.with_trash.filter(trashed_with__in=resources))
    yield from delete_in_batches(resources)
    yield from delete_in_batches(Thread.objects.filter(page__in=pages))
    yield from delete_in_batches(pages)
