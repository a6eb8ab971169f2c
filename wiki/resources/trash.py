"""Deleted files wait in `resources/.trash/<id>`. A folder goes and comes back with all that is in it."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from wiki.core.files import SERVED, write_atomically
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.pages.models import PURGED, Page
from wiki.resources import actions, storage
from wiki.resources.access import require_writable
from wiki.resources.models import Resource
from wiki.resources.organising import rearranging, require_unmoved, shift


def pages_of(group: Group) -> QuerySet[Page]:
    """A page that went to the trash with its parent is not listed: it shares that page's fate."""
    pages = Page.with_trash.filter(group=group, trashed__gt=PURGED)
    with_parent = pages.filter(trashed=F("parent__trashed"))
    return pages.exclude(pk__in=with_parent).defer("text", "html").order_by("-trashed")


def resources_of(group: Group) -> QuerySet[Resource]:
    rows = Resource.with_trash.filter(page__group=group, page__trashed=None, page__mount="", trashed_with=None)
    return (
        rows.filter(trashed__gt=PURGED)
        .select_related("page")
        .defer("page__text", "page__html")
        .order_by("-trashed", "pk")
    )


def delete(user: User, resources: Sequence[Resource]) -> None:
    with rearranging(*(resource.page for resource in resources)) as undo:
        for resource in resources:
            require_writable(user, resource.page)
            require_unmoved(resource)
            resource.trashed = timezone.now()
            resource.contents().update(trashed=resource.trashed, trashed_with=resource)
            resource.save(update_fields=["trashed"])
            shift(resource.file, storage.trashed(resource.pk), undo)


def keep_version(resource: Resource, content: bytes) -> None:
    """Put content that is being replaced in the trash, as a file of the same name."""
    same = {field: getattr(resource, field) for field in ("page", "folder", "name", "author", "created", "modified")}
    version = Resource.with_trash.create(**same, size=len(content), trashed=timezone.now())
    write_atomically(storage.trashed(version.pk), [content], mode=SERVED)


def restore(user: User, resource: Resource) -> None:
    """Back to where it was. If its name has been taken meanwhile, it gets a number."""
    page, old_path = resource.page, resource.path
    require_writable(user, page)
    with rearranging(page) as undo:
        if not resources_of(page.group).filter(pk=resource.pk).exists():
            return
        resource.folder = actions.ensure_folders(user, page, resource.folder)
        resource.name, resource.trashed = actions.free_name(page, resource.folder, resource.name), None
        actions.save_row(resource)
        for row in Resource.with_trash.filter(trashed_with=resource):
            row.folder, row.trashed, row.trashed_with = resource.path + row.folder.removeprefix(old_path), None, None
            actions.save_row(row)
        shift(storage.trashed(resource.pk), resource.file, undo)


def remove_after_commit(*places: Path) -> None:
    def remove() -> None:
        for place in places:
            if place.is_dir():
                shutil.rmtree(place, ignore_errors=True)
            else:
                place.unlink(missing_ok=True)

    transaction.on_commit(remove, robust=True)
