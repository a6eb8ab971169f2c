"""Hands files back to the job when something that their descriptions rest on has changed."""

from collections.abc import Iterable
from posixpath import splitext

from django.db.models import Q, QuerySet

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog
from media_jobs.descriptions.models import Lookup
from wiki.models import Resource

State = Lookup.State
FOR_A_FOLDER = ("movie", "tvshow", "album", "metadata")
NAMED_AS_A_SIDECAR = Q(*(("name__iendswith", ending) for ending in backlog.SIDECARS), _connector=Q.OR)


def mark(lookups: QuerySet[Lookup]) -> int:
    return lookups.filter(resource__described_by_person=False).update(state=State.WAITING)


def retry_unmatched() -> None:
    if mark(Lookup.objects.filter(state__in=[State.NOT_FOUND, State.UNSURE, State.DEFERRED])):
        run_soon("descriptions")


def is_sidecar(name: str) -> bool:
    return name.lower().endswith(backlog.SIDECARS)


def mark_beside(page_id: int, folder: str, name: str, *, even_rejected: bool = False) -> int:
    """The files that a sidecar in this place may describe. Only news from it is worth a look at rejected ones."""
    stem, near = splitext(name)[0], Q(resource__folder=folder)
    if stem.lower() in FOR_A_FOLDER:
        near |= Q(resource__folder__startswith=f"{folder}/" if folder else "")
    else:
        near &= Q(resource__name__istartswith=f"{stem}.")
    beside = Lookup.objects.filter(near, resource__page=page_id)
    return mark(beside if even_rejected else beside.exclude(state=State.REJECTED))


def mark_left_behind() -> None:
    """A sidecar's own row tells where it was before it was moved or renamed."""
    moved = Lookup.objects.filter(NAMED_AS_A_SIDECAR, resource__in=Resource.with_trash.filter(backlog.MOVED))
    for lookup in moved.only("page_pk", "folder", "name"):
        mark_beside(lookup.page_pk, lookup.folder, lookup.name)
        lookup.delete()


def sidecar_versions() -> set[tuple]:
    return set(Resource.objects.filter(NAMED_AS_A_SIDECAR).values_list("page", "folder", "name", "modified"))


def retry_beside(versions: Iterable[tuple]) -> None:
    if sum(mark_beside(*place) for place in {version[:3] for version in versions}):
        run_soon("descriptions")
