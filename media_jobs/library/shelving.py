"""Brings a page's works in step with its files. Only the works that differ are written."""

import time
from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q

from media_jobs.library import covers
from media_jobs.library.facts import Facts, facts_of_entry, facts_of_file
from media_jobs.library.files import File, Files
from media_jobs.library.grouping import Member, bundles_of
from media_jobs.library.models import FileFacts, Label, Part, Shelf, Work
from media_jobs.library.records import Record, record_of
from wiki.groups.locks import lock_group
from wiki.models import Page, Resource
from wiki.resources.mounts import REST_SECONDS

SMALL = 200  # A library of so few files is shelved while its reader waits.
BATCH = 100
MOST_CHOICES = 300  # In one filter. The rest are reached through a work or by typing.


class Plan(NamedTuple):
    records: list[Record]
    obsolete: list[int]
    changed: list[Record]


def plan_for(files: Files, *, guess: bool) -> Plan:
    """With `guess`, a file that the job has yet to read is placed by its name. Otherwise it is left out."""
    stored = FileFacts.objects.filter(resource__page=files.page).values_list("resource", "stamp", "facts")
    known = {pk: (stamp, facts) for pk, stamp, facts in stored}
    members = []
    for file in files.of_works:
        stamp, facts = known.get(file.pk, ("", None))
        if file.is_entry or (guess and stamp != files.stamp_of(file)):
            members.append(Member(file, _by_name(files.page, file)))
        elif facts:
            members.append(Member(file, Facts(**facts)))
    records = list(map(record_of, bundles_of(files, members)))
    works = Work.objects.filter(page=files.page).annotate(size=Count("parts")).values_list("pk", "digest", "size")
    shelved = {pk: (digest, size) for pk, digest, size in works}
    changed = [record for record in records if shelved.pop(record.work["lead_id"], None) != _state_of(record)]
    return Plan(records, list(shelved), changed)


def _by_name(page: Page, file: File) -> Facts:
    if file.is_entry:
        return facts_of_entry(page.title, file.folder, file.name)
    return facts_of_file(page.title, file.folder, file.name, [])


def _state_of(record: Record) -> tuple[str, int]:
    return record.digest, len(record.parts)


def shelve(files: Files) -> None:
    """For the job, which holds the lock for one batch at a time."""
    plan = plan_for(files, guess=len(files.all) <= SMALL)
    for start in range(0, max(len(plan.changed), len(plan.obsolete)), BATCH):
        _write(files.page, plan.obsolete[start : start + BATCH], plan.changed[start : start + BATCH])
        time.sleep(REST_SECONDS)
    _count(files, plan.records)


def shelve_if_small(page: Page) -> bool:
    """So that an upload, a new name or a deletion shows at once. Returns whether the library is small."""
    if Resource.with_trash.filter(page=page, trashed=None)[SMALL : SMALL + 1].exists():
        return False
    plan = plan_for(files := Files(page), guess=True)
    counted = Shelf.objects.filter(page=page, size=len(plan.records), loose_files=files.count_loose())
    if plan.changed or plan.obsolete or not counted.exists():
        with transaction.atomic():
            lock_group(page.group_id)
            plan = plan_for(files := Files(page), guess=True)
            _write(page, plan.obsolete, plan.changed)
            _count(files, plan.records)
    return True


@transaction.atomic
def _write(page: Page, obsolete: list[int], records: list[Record]) -> None:
    """A work whose files have gone meanwhile is passed over: their going calls for another round."""
    lock_group(page.group_id)
    needed = [{record.work["cover_id"], *(part["resource_id"] for part in record.parts)} for record in records]
    present = Resource.with_trash.only("page").in_bulk(set().union(*needed))
    here = {pk for pk, resource in present.items() if resource.page_id == page.pk}
    records = [record for record, pks in zip(records, needed, strict=True) if pks <= here]
    replaced = Work.objects.filter(Q(page=page, pk__in=obsolete) | Q(pk__in=[row.work["lead_id"] for row in records]))
    covers.take_back(replaced.exclude(cover__in=[record.work["cover_id"] for record in records]))
    replaced.delete()
    Work.objects.bulk_create(Work(page=page, digest=record.digest, **record.work) for record in records)
    parts = [Part(work_id=record.work["lead_id"], **part) for record in records for part in record.parts]
    labels = [Label(work_id=row.work["lead_id"], page=page, **label) for row in records for label in row.labels]
    moved = ["work", "position", "division", "number", "title"]
    Part.objects.bulk_create(parts, update_conflicts=True, unique_fields=["resource"], update_fields=moved)
    Label.objects.bulk_create(labels)


def _count(files: Files, records: list[Record]) -> None:
    labels = [label for record in records for label in record.labels]
    kinds = {record.work["kind"] for record in records}
    choices = {
        "kind": [kind for kind in Work.Kind.values if kind in kinds],
        "year": sorted({record.work["year"] for record in records} - {0}, reverse=True),
    }
    for kind in Label.Kind.values:
        names = {label["key"]: label["name"] for label in labels if label["kind"] == kind}
        commonest = Counter(label["key"] for label in labels if label["kind"] == kind).most_common(MOST_CHOICES)
        choices[kind] = [names[key] for key in sorted(dict(commonest))]
    totals = {"size": len(records), "loose_files": files.count_loose(), "choices": choices}
    with transaction.atomic():
        lock_group(files.page.group_id)
        if Page.with_trash.filter(pk=files.page.pk).exists():
            Shelf.objects.update_or_create(page=files.page, defaults=totals)
