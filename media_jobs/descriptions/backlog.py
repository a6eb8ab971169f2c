"""Keeps the work lists and the database in step. Where they differ, the database is right."""

import logging
from collections import defaultdict

from django.core.exceptions import SuspiciousFileOperation
from django.db.models import Q, QuerySet

from media_jobs.descriptions import worklist
from media_jobs.descriptions.models import Lookup
from wiki.models import Page, Resource
from wiki.resources.actions import adopt

log = logging.getLogger(__name__)


def waiting() -> QuerySet[Resource]:
    unsettled = Q(lookup=None) | Q(lookup__state__in=[Lookup.State.DEFERRED, Lookup.State.MATCHED])
    return Resource.objects.items().filter(unsettled, description="")


def list_folder(page_id: int, folder: str) -> None:
    if names := list(waiting().filter(page=page_id, folder=folder).values_list("name", flat=True)):
        try:
            worklist.add(page_id, folder, names)
        except OSError:  # The job finds these files in the database anyway.
            log.exception("Could not write a work list")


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
            Lookup.objects.filter(resource__page=page, resource__folder=folder, resource__name=name).delete()
