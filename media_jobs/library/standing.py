"""How far a member has got with works: what they have finished, and what they would carry on with."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from media_jobs.library.models import Part, Work
from precompiled import precompiled
from wiki.core.addresses import address
from wiki.core.types import Reader
from wiki.models import Page, Resource
from wiki.resources.models import CBZ, EPUB, Progress

MOST_TO_CONTINUE = 6
LATEST_CONSIDERED = 40


class Tile(NamedTuple):
    work: Work
    finished: int  # How many of its parts.
    percentage: int

    @property
    def is_finished(self) -> bool:
        return self.finished >= self.work.length


@dataclass
class Step:
    """One episode, track, disc or book, with the member's progress in whichever version they last opened."""

    versions: list[Part]
    progress: Progress | None = None
    is_finished: bool = False

    @property
    def part(self) -> Part:
        opened = self.progress.resource_id if self.progress else None
        return next((part for part in self.versions if part.pk == opened), self.versions[0])

    @property
    def url(self) -> str:
        return url_to_open(self.part.resource)

    @property
    def is_midway(self) -> bool:
        return bool(self.progress and self.progress.position)


class Continuation(NamedTuple):
    title: str
    note: str
    url: str
    cover: Resource
    percentage: int


def url_to_open(resource: Resource) -> str:
    if resource.media_type in (EPUB, CBZ):
        return address("media_jobs:read", resource.pk)
    return resource.get_absolute_url() + ("#play" if resource.medium in ("video", "audio") else "")


def name_of(part: Part, kind: str) -> str:
    """Tell a part from the others of its work."""
    if kind == Work.Kind.FILM and part.number and part.position is not None:
        return _("Part %(number)s") % {"number": part.number}
    if kind != Work.Kind.SHOW or part.number is None:
        return str(part)
    code = _("S%(season)s E%(episode)s") % {
        "season": 1 if part.division is None else part.division,
        "episode": part.number,
    }
    return f"{code} · {part.title}" if part.title else code


@precompiled
def _progress_in_works(user: Reader, pks: list[int]) -> QuerySet:
    rows = Progress.objects.filter(user=user.pk, resource__part__work__in=pks, resource__part__position__isnull=False)
    return rows.values_list("resource__part__work", "resource__part__position", "finished", "share")


def tiles_of(user: Reader, works: list[Work]) -> list[Tile]:
    shares: dict[int, dict[int, float]] = defaultdict(dict)
    if user.is_authenticated and works:
        for work, position, finished, share in _progress_in_works(user, [work.pk for work in works]):
            shares[work][position] = max(shares[work].get(position, 0), 1 if finished else share)
    return [
        Tile(work, list(shares[work.pk].values()).count(1), round(100 * sum(shares[work.pk].values()) / work.length))
        for work in works
    ]


def parts_of(work: Work) -> QuerySet[Part]:
    parts = Part.objects.filter(work=work, resource__trashed=None).select_related("resource")
    return parts.order_by(F("position").asc(nulls_last=True), "-resource__size", "pk")


def steps_of(user: Reader, parts: list[Part]) -> list[Step]:
    """`parts` are those of one work, in order."""
    rows = Progress.objects.filter(user=user.pk, resource__part__work=parts[0].work_id) if parts and user.pk else []
    return _steps(parts, {row.resource_id: row for row in rows})


def _steps(parts: list[Part], progress: dict[int, Progress]) -> list[Step]:
    steps: dict[int, Step] = {}
    for part in sorted(parts, key=lambda part: part.pk != part.work_id):  # The lead is its step's best version.
        if part.position is not None:
            steps.setdefault(part.position, Step([])).versions.append(part)
    for step in steps.values():
        rows = [progress[part.pk] for part in step.versions if part.pk in progress]
        step.progress = max(rows, key=lambda row: row.updated, default=None)
        step.is_finished = any(row.finished for row in rows)
    return [steps[position] for position in sorted(steps)]


def next_step(steps: list[Step]) -> Step | None:
    """The step that was last opened, or if that was gone through, the first unfinished one after it."""
    opened = [(step.progress.updated, index) for index, step in enumerate(steps) if step.progress]
    latest = max(opened)[1] if opened else 0
    if steps and steps[latest].is_midway:
        return steps[latest]
    return next((step for step in steps[latest:] if not step.is_finished), None)


@precompiled
def _latest(user: Reader) -> QuerySet:
    is_readable = Exists(Resource.objects.visible_to(user).filter(pk=OuterRef("resource")))
    rows = Progress.objects.filter(is_readable, user=user.pk)
    return rows.select_related("resource__part__work__cover").order_by("-updated")[:LATEST_CONSIDERED]


def to_continue(user: Reader, page: Page | None = None) -> list[Continuation]:
    """What the member stopped in the middle of, and the next episodes of their shows, the latest first."""
    latest: dict[int, tuple[Progress, Part | None]] = {}
    for row in _latest(user) if user.is_authenticated else []:
        part = getattr(row.resource, "part", None)
        if not page or row.resource.page_id == page.pk:
            latest.setdefault(part.work_id if part else row.resource_id, (row, part))
    found = (_continuation(user, row, part) for row, part in latest.values())
    return list(islice(filter(None, found), MOST_TO_CONTINUE))


def _continuation(user: Reader, progress: Progress, part: Part | None) -> Continuation | None:
    resource = progress.resource
    if not progress.position and not (part and part.work.length > 1 and progress.finished):
        return None
    if not part:
        return Continuation(resource.title, "", url_to_open(resource), resource, progress.percentage)
    work, percentage = part.work, progress.percentage
    if not progress.position:
        if not (step := next_step(steps_of(user, list(parts_of(work))))):
            return None
        part, resource, percentage = step.part, step.part.resource, step.progress.percentage if step.progress else 0
    note = name_of(part, work.kind) if work.length > 1 or work.kind == Work.Kind.SHOW else work.creator
    return Continuation(work.title, note, url_to_open(resource), work.cover or resource, percentage)
