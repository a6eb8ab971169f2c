"""Keeps the work lists and the database in step. Where they differ, the database is right."""

import logging
from collections import defaultdict

from django.core.exceptions import SuspiciousFileOperation
from django.db.models import F, Q, QuerySet

from jobrunner.models import Run
from media_jobs.descriptions import worklist
from media_jobs.descriptions.models import Lookup
from precompiled import precompiled
from wiki.core.types import User
from wiki.models import Group, Page, Resource
from wiki.resources.actions import adopt

log = logging.getLogger(__name__)


State = Lookup.State
SIDECARS = (".nfo", ".opf")
COMPANIONS = (
    *SIDECARS,
    ".srt",
    ".sub",
    ".ass",
    ".ssa",
    ".vtt",
    ".idx",
    ".cue",
    ".m3u",
)  # No source is asked about these.
MOVED = ~Q(lookup__page_pk=F("page"), lookup__folder=F("folder"), lookup__name=F("name"))
UNTRIED = (
    Q(lookup=None, description="")
    | Q(lookup__state=State.WAITING)
    | Q(lookup__state=State.OFF, page__lookup_switch__on=True)
    | Q(lookup__state__in=[State.LOCAL, State.MATCHED, State.CHOSEN], description="")  # Emptied by an editor.
    | Q(lookup__state__in=[State.LOCAL, State.MATCHED, State.UNSURE, State.NOT_FOUND, State.OFF]) & MOVED
)


def untried() -> QuerySet[Resource]:
    return Resource.objects.items().filter(UNTRIED, described_by_person=False)


def waiting() -> QuerySet[Resource]:
    return Resource.objects.items().filter(UNTRIED | Q(lookup__state=State.DEFERRED), described_by_person=False)


def unsure(user: User, group: Group) -> QuerySet[Resource]:
    resources = Resource.objects.visible_to(user).filter(page__group=group)
    return resources.filter(lookup__state=State.UNSURE, described_by_person=False).order_by("pk")


def path_of(resource: Resource) -> str:
    """What the matcher reads: the page's title counts as the top folder."""
    return f"{resource.page.title.replace('/', ' ')}/{resource.path}"


def may_look_up(page: Page) -> bool:
    return hasattr(page, "lookup_switch") and page.lookup_switch.on


def settle_entries() -> None:
    """Catalogue entries come by the thousand, and with look-ups off there is nothing to read."""
    entries = untried().filter(kind=Resource.Kind.ENTRY, lookup=None).exclude(page__lookup_switch__on=True)
    rows = [
        Lookup(pk=row.pk, state=State.OFF, **Lookup.place_of(row)) for row in entries.only("page", "folder", "name")
    ]
    Lookup.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


@precompiled
def _waiting_in(page_id: int, folder: str) -> QuerySet:
    return waiting().filter(page=page_id, folder=folder).values_list("name", flat=True)


@precompiled
def any_waiting(pks: list[int]) -> QuerySet:
    return waiting().filter(pk__in=pks).values_list("pk")[:1]


def list_folder(page_id: int, folder: str) -> list[str]:
    """A file that the job has in hand is not listed again, as that would ask for a second try."""
    is_running = Run.objects.filter(job="descriptions", state=Run.State.RUNNING).exists
    if (names := _waiting_in(page_id, folder)) and not is_running():
        try:
            worklist.add(page_id, folder, names)
        except OSError:  # The job finds these files in the database anyway.
            log.exception("Could not write a work list")
    return names


def rebuild_lists() -> None:
    names = defaultdict(list)
    for page_id, folder, name in waiting().values_list("page", "folder", "name"):
        names[page_id, folder].append(name)
    for (page_id, folder), listed in names.items():
        worklist.add(page_id, folder, listed)


def read_lists() -> None:
    """Mark every listed file as waiting, including any that a script has put on disk."""
    with worklist.take(worklist.index_file()) as lines:
        for page_id, folder in filter(None, map(worklist.place_of, lines)):
            with worklist.take(worklist.list_file(page_id, folder)) as names:
                if page := Page.objects.filter(pk=page_id).first():
                    _mark_waiting(page, folder, set(names))


def _mark_waiting(page: Page, folder: str, names: set[str]) -> None:
    known = dict(page.resources.filter(folder=folder).values_list("name", "lookup__state"))
    for name in names:
        if name not in known:
            try:
                adopt(page, folder, name)
            except (OSError, SuspiciousFileOperation):
                log.warning("Skipped %r in a work list of page %s", name, page.pk)
        elif known[name] == Lookup.State.NOT_FOUND:
            lookup = Lookup.objects.filter(resource__page=page, resource__folder=folder, resource__name=name)
            lookup.update(state=State.WAITING)
