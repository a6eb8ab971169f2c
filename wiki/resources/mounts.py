"""Server folders attached to media lists. Nothing here ever writes to one.

A file that is gone is only hidden, and gets its row back, with its description and views, if it returns.
"""

import os
import time
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from django.core.exceptions import PermissionDenied, SuspiciousFileOperation, ValidationError
from django.db import transaction
from django.db.models import Count, F, Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki import signals
from wiki.accounts.access import is_admin
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources import actions, disks, scans, storage
from wiki.resources.models import FormerPath, Resource, media_type_of
from wiki.resources.surveys import Entry, Survey

BATCH = 100
REST_SECONDS = 0.02  # Between batches. SQLite's waiting writers poll, and would otherwise never find it free.


@transaction.atomic
def attach(user: User, page: Page, path: str) -> None:
    """An empty path detaches the folder, and forgets what was known of its files. The job finishes a large one."""
    if not is_admin(user):
        raise PermissionDenied
    require(user, page.group, Level.EDIT)
    if path and not page.is_media_list:
        raise ValidationError(_("Only a media list can show a server folder."))
    if path and not _is_attachable(path):
        raise ValidationError({"path": _("That is not a folder inside one of the allowed roots.")})
    lock_group(page.group_id)
    page.refresh_from_db(fields=["mount"])
    if path and not page.mount and Resource.with_trash.filter(page=page).exists():
        raise ValidationError(_("This page has files of its own, perhaps in the trash. Use a new media list."))
    if path or page.mount:
        page.mount = str(Path(path).resolve()) if path else storage.DETACHING
        page.save(update_fields=["mount"])
        scans.forget(page)
        forget_some(page)
        signals.files_changed.send(Page, page=page)
        run_soon("server_folders")


def _is_attachable(path: str) -> bool:
    try:
        disks.require_answering(path)
        return storage.may_mount(Path(path)) and Path(path).is_dir()
    except OSError:
        return False


def is_available(page: Page) -> bool:
    """An empty folder is what a disk that is not mounted looks like."""
    try:
        with os.scandir(storage.locate(page.pk, "", page.mount)) as entries:
            return any(entries)
    except (OSError, SuspiciousFileOperation):
        return False


def run(progress: Progress) -> None:
    for page in Page.objects.exclude(mount="").brief():
        if page.mount == storage.DETACHING:
            while forgotten := forget_some(page):
                progress.done += forgotten
                time.sleep(REST_SECONDS)
        elif is_available(page):
            scan(page, progress)
        else:
            progress.errors.append(f"{page.mount} is missing, empty or does not answer.")


def _is_still_attached(page: Page) -> bool:
    """Lock the page's group, and tell whether the page's server folder is still the one that was read."""
    lock_group(page.group_id)
    return Page.objects.filter(pk=page.pk, mount=page.mount).exists()


@transaction.atomic
def forget_some(page: Page) -> int:
    """Delete one batch of a detached folder's rows, and free the page after the last. Returns their number."""
    if page.mount != storage.DETACHING or not _is_still_attached(page):
        return 0
    batch = list(Resource.with_trash.filter(page=page).values_list("pk", flat=True)[:BATCH])
    Resource.with_trash.filter(pk__in=batch).delete()
    if len(batch) < BATCH:
        page.mount = ""
        page.save(update_fields=["mount"])
        signals.files_changed.send(Page, page=page)
    return len(batch)


def scan(page: Page, progress: Progress) -> None:
    """Bring the page's rows in step with the disk, unless both are as the last scan left them."""
    survey = Survey(page.mount)
    progress.errors += [f"Could not read {path!r} in {page.mount}: {why}" for path, why in survey.unreadable.items()]
    if scans.last_of(page).state == _state_of(page, survey):
        return
    changes = _changes(page, survey)
    for start in range(0, len(changes), BATCH):
        with transaction.atomic():
            if not _is_still_attached(page):
                return
            for change in changes[start : start + BATCH]:
                _record(*change)
                progress.counts["changes"] += 1
                progress.done += 1
            signals.files_changed.send(Page, page=page)
        time.sleep(REST_SECONDS)
    for folder in {row.folder for row, _path, entry in changes if entry}:
        signals.folder_visited.send(Page, page=page, folder=folder)
    scans.keep(page, _state_of(page, survey), list(survey.unreadable))


def _state_of(page: Page, survey: Survey) -> str:
    """The rows' totals are part of it, so that a restored database is scanned afresh."""
    totals = Resource.with_trash.filter(page=page, trashed=None).aggregate(Count("pk"), Sum("size"), Max("modified"))
    return f"{survey.digest()} {totals}"


def _changes(page: Page, survey: Survey) -> list[tuple[Resource, str, Entry | None]]:
    """Return each row that differs from the disk, with its path and what is there.

    A file may have taken another's name, as when episodes are renumbered. So a row follows its size and time before
    its path, and every row that leaves a path is hidden before any row takes one.
    """
    on_disk = dict(survey.entries())
    rows = Resource.with_trash.filter(page=page).exclude(kind=Resource.Kind.ENTRY).defer("description")
    rows = rows.order_by(F("trashed").asc(nulls_last=True))  # Of several rows with one path, the shown one wins.
    seen = [row for row in rows if row.path in on_disk or not survey.could_not_see(row.path)]
    placed = {row.path: row for row in seen if _is_same(row, on_disk.get(row.path))}
    astray = [row for row in seen if placed.get(row.path) is not row]
    renamed = _renamed(astray, {path: entry for path, entry in on_disk.items() if path not in placed})
    moving = set(renamed.values())
    rewritten = {row.path: row for row in astray if row not in moving and row.path in on_disk}
    at_path = rewritten | renamed | placed
    leaving = (row for row in astray if not row.trashed and at_path.get(row.path) is not row)
    changes: list[tuple[Resource, str, Entry | None]] = [(row, row.path, None) for row in leaving]
    for path, entry in on_disk.items():
        if path not in placed or placed[path].trashed:
            changes.append((at_path.get(path) or Resource(page=page, created=entry.modified), path, entry))
    return changes


def _is_same(row: Resource, entry: Entry | None) -> bool:
    return entry is not None and row.kind == entry.kind and (row.is_folder or _entry_of(row) == entry)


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
        if row.pk and row.path != path:
            FormerPath.objects.create(resource=row, page_id=row.page_id, path=row.path)
        row.folder, _slash, row.name = path.rpartition("/")
        row.kind, row.size, row.modified, row.trashed = *entry, None
    row.save()
