import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki.core.decoding import Undecodable
from wiki.models import Resource
from wiki.resources.disks import Unreachable

log = logging.getLogger(__name__)
Result = TypeVar("Result")

TURN_SECONDS = 20


def work_through(
    job: str,
    waiting: QuerySet[Resource],
    progress: Progress,
    read: Callable[[Resource], Result | None],
    store: Callable[[Resource, Result | None], object],
) -> None:
    """Newest first. A damaged file is stored as None and not tried again; one that is missing stays waiting.

    After a turn the job queues itself again, so that a large library does not hold up the other jobs.
    """
    turn_ends = time.monotonic() + TURN_SECONDS
    ids = list(waiting.filter(kind=Resource.Kind.FILE).order_by("-pk").values_list("pk", flat=True))
    progress.begin("Reading files", len(ids))
    for pk in ids:
        progress.done += 1
        resource = waiting.select_related("page").defer("page__text", "page__html").filter(pk=pk).first()
        if not resource or not resource.reachable_file():
            continue
        try:
            result = read(resource)
        except Unreachable:
            continue
        except Undecodable as error:
            log.warning("Could not read resource %s: %s", pk, error)
            progress.counts["unreadable"] += 1
            result = None
        if not resource.reachable_file():
            continue
        with transaction.atomic():
            unchanged = Resource.with_trash.select_for_update().filter(pk=pk, modified=resource.modified)
            if unchanged.exists():
                store(resource, result)
                progress.counts["files"] += 1
        if time.monotonic() > turn_ends and pk != ids[-1]:
            run_soon(job)
            return
