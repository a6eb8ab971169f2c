"""Server folders attached to media lists. Nothing here ever writes to one.

A file that is gone is only hidden, and gets its row back, with its description and views, if it returns.
"""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki import signals
from wiki.accounts.access import is_admin
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources import actions, storage
from wiki.resources.models import Resource, media_type_of

SKIPPED = (".", "@eaDir", "#recycle", "lost+found")
BATCH = 100


class Entry(NamedTuple):
    kind: int
    size: int
    modified: datetime


@transaction.atomic
def attach(user: User, page: Page, path: str) -> None:
    """An empty path detaches the folder, and forgets what was known of its files."""
    if not is_admin(user):
        raise PermissionDenied
    require(user, page.group, Level.EDIT)
    rows = Resource.with_trash.filter(page=page)
    if path and not page.is_media_list:
        raise ValidationError(_("Only a media list can show a server folder."))
    if path and not page.mount and rows.exists():
        raise ValidationError(_("This page has files of its own, perhaps in the trash. Use a new media list."))
    if path and not (storage.may_mount(Path(path)) and Path(path).is_dir()):
        raise ValidationError({"path": _("That is not a folder inside one of the allowed roots.")})
    if page.mount and not path:
        rows.delete()
    page.mount = str(Path(path).resolve()) if path else ""
    page.save(update_fields=["mount"])
    signals.files_changed.send(Page, page=page)
    run_soon("server_folders")


def is_available(page: Page) -> bool:
    """An empty folder is what a disk that is not mounted looks like."""
    try:
        with os.scandir(page.mount) as entries:
            return storage.may_mount(Path(page.mount)) and any(entries)
    except OSError:
        return False


def run(progress: Progress) -> None:
    for page in Page.objects.exclude(mount="").brief():
        if is_available(page):
            progress.counts["changes"] += scan(page)
        else:
            progress.errors.append(f"{page.mount} is missing or empty.")


def scan(page: Page) -> int:
    on_disk = dict(_walk(Path(page.mount), Path(page.mount)))
    rows = {row.path: row for row in Resource.with_trash.filter(page=page).defer("description").order_by("pk")}
    gone = [row for path, row in rows.items() if path not in on_disk and row.kind != Resource.Kind.ENTRY]
    renamed = _renamed(gone, {path: entry for path, entry in on_disk.items() if path not in rows})
    changes: list[tuple[Resource, str, Entry | None]] = [(row, row.path, None) for row in gone if not row.trashed]
    for path, entry in on_disk.items():
        row = rows.get(path) or renamed.get(path) or Resource(page=page, created=entry.modified)
        if (
            not row.pk
            or row.trashed
            or row.path != path
            or (row.has_file and _entry_of(row) != entry)
            or row.kind != entry.kind
        ):
            changes.append((row, path, entry))
    for start in range(0, len(changes), BATCH):
        with transaction.atomic():
            if not Page.objects.select_for_update().filter(pk=page.pk, mount=page.mount).exists():
                return start
            for change in changes[start : start + BATCH]:
                _record(*change)
            signals.files_changed.send(Page, page=page)
    for folder in {row.folder for row, _path, entry in changes if entry}:
        signals.folder_visited.send(Page, page=page, folder=folder)
    return len(changes)


def _renamed(gone: list[Resource], new: dict[str, Entry]) -> dict[str, Resource]:
    """A new path is a file that is gone if no other has its size and time, or none with its name as well."""
    twins: dict[tuple[Entry, str], tuple[list[Resource], list[str]]] = defaultdict(lambda: ([], []))
    for row in gone:
        for name in ("", row.name):
            twins[_entry_of(row), name][0].append(row)
    for path, entry in new.items():
        for name in ("", path.rpartition("/")[2]):
            twins[entry, name][1].append(path)
    return {paths[0]: rows[0] for rows, paths in twins.values() if len(rows) == len(paths) == 1 and rows[0].has_file}


def _entry_of(row: Resource) -> Entry:
    return Entry(row.kind, row.size, row.modified or datetime.min.replace(tzinfo=UTC))


def _record(row: Resource, path: str, entry: Entry | None) -> None:
    if entry is None:
        row.trashed = timezone.now()
    else:
        if row.pk and (_entry_of(row), row.media_type) != (entry, media_type_of(path)):
            actions.note_new_content(row, entry.size)
        row.folder, _slash, row.name = path.rpartition("/")
        row.kind, row.size, row.modified, row.trashed = *entry, None
    row.save()


def _walk(top: Path, folder: Path) -> Iterator[tuple[str, Entry]]:
    """Links are followed only to files inside the top folder."""
    try:
        children = sorted(folder.iterdir())
    except OSError:
        return
    for child in children:
        path = child.relative_to(top).as_posix()
        if child.name.startswith(SKIPPED) or not storage.is_storable(path):
            continue
        try:
            status = child.stat()
        except OSError:
            continue
        modified, is_link = datetime.fromtimestamp(status.st_mtime, UTC), child.is_symlink()
        if stat.S_ISDIR(status.st_mode) and not is_link:
            yield path, Entry(Resource.Kind.FOLDER, 0, modified)
            yield from _walk(top, child)
        elif stat.S_ISREG(status.st_mode) and (not is_link or child.resolve().is_relative_to(top)):
            yield path, Entry(Resource.Kind.FILE, status.st_size, modified)
