"""Reads what the files of each changed media list say about themselves, and shelves them as works."""

import time
from dataclasses import asdict

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from media_jobs.descriptions import sidecars
from media_jobs.descriptions.local import all_metadata_of
from media_jobs.each_file import TURN_SECONDS
from media_jobs.library import covers, shelving
from media_jobs.library.facts import facts_of_file
from media_jobs.library.files import File, Files
from media_jobs.library.models import FileFacts, LibraryChange, Shelf
from wiki.groups.locks import lock_group
from wiki.models import Page, Resource

FILES_A_SECOND = 500  # A turn of reading is made longer by one second for so many, as shelving them all follows it.


def run(progress: Progress) -> None:
    sidecars.forget_folders()
    progress.begin("Reading files")
    libraries = Page.objects.filter(kind=Page.Kind.MEDIA_LIST)
    LibraryChange.objects.exclude(page_pk__in=libraries.values("pk")).delete()
    is_due = Q(Exists(LibraryChange.objects.filter(page_pk=OuterRef("pk")))) | ~Q(pk__in=Shelf.objects.values("page"))
    for page in libraries.filter(is_due).brief():
        changes = list(LibraryChange.objects.filter(page_pk=page.pk).values_list("pk", flat=True))
        files = Files(page)
        if not _read_some(files, progress):
            LibraryChange.objects.create(page_pk=page.pk)
            run_soon("library")
        shelving.shelve(files)
        for start in range(0, len(changes), shelving.BATCH):
            LibraryChange.objects.filter(pk__in=changes[start : start + shelving.BATCH]).delete()
    covers.lend()


def _read_some(files: Files, progress: Progress) -> bool:
    """Store facts for one turn, and return whether that was enough for all the files."""
    stamps = dict(FileFacts.objects.filter(resource__page=files.page).values_list("resource", "stamp"))
    unread = [file for file in files.of_works if not file.is_entry and stamps.get(file.pk) != files.stamp_of(file)]
    turn_ends = time.monotonic() + TURN_SECONDS + len(stamps) / FILES_A_SECOND
    progress.total += len(unread)
    for start in range(0, len(unread), shelving.BATCH):
        if time.monotonic() > turn_ends:
            return False
        _store(files.page, [_read(files, file, progress) for file in unread[start : start + shelving.BATCH]])
    return True


def _read(files: Files, file: File, progress: Progress) -> FileFacts:
    resource = Resource(pk=file.pk, page=files.page, folder=file.folder, name=file.name)
    metadata, stamp = [], files.stamp_of(file)
    if resource.medium != "video" or files.sidecars_near(file):  # No tags are read from a video.
        if path := resource.reachable_file():
            metadata = list(all_metadata_of(path, len(file.folder)))
        else:
            stamp = ""  # It is read again at the library's next change.
    progress.done += 1
    facts = facts_of_file(files.page.title, file.folder, file.name, metadata)
    return FileFacts(resource_id=file.pk, stamp=stamp, facts=asdict(facts))


@transaction.atomic
def _store(page: Page, rows: list[FileFacts]) -> None:
    lock_group(page.group_id)
    present = set(Resource.with_trash.filter(pk__in=[row.pk for row in rows]).values_list("pk", flat=True))
    rows = [row for row in rows if row.pk in present]
    FileFacts.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["resource"], update_fields=["stamp", "facts"]
    )
