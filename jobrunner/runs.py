"""Queue, claim and perform runs. A running job holds a lease; when that lapses, the run has failed."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from jobrunner import leases
from jobrunner.models import Run
from jobrunner.registry import Job, jobs

log = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=10)
BACK_OFF = 3  # Each further failure multiplies the wait by this, up to the job's usual interval.
FAILURES_COUNTED = 10
RUNS_KEPT = 50
ERRORS_KEPT = 20


@dataclass
class Progress:
    """What a job says about itself. It is saved in the background, so updating it costs nothing."""

    run_id: int = 0
    stage: str = ""
    done: int = 0
    total: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    def begin(self, stage: str, total: int = 0) -> None:
        self.stage, self.done, self.total = stage, 0, total

    def columns(self) -> dict[str, Any]:
        position = {"stage": self.stage, "done": self.done, "total": self.total}
        return position | {"counts": dict(self.counts), "errors": self.errors[-ERRORS_KEPT:]}


def enqueue(name: str) -> Run:
    """Ask for a run. Asking again before it starts changes nothing."""
    return Run.objects.get_or_create(job=name, state=Run.State.QUEUED)[0]


def fail_abandoned() -> None:
    now = timezone.now()
    for run in Run.objects.filter(leases.lapsed(now), state=Run.State.RUNNING):
        unchanged = Run.objects.filter(pk=run.pk, state=run.state, lease_until=run.lease_until)
        _fail(unchanged, "The worker stopped during this run.")


@transaction.atomic
def _fail(running: QuerySet[Run], reason: str) -> None:
    if run := running.select_for_update().first():
        running.update(state=Run.State.FAILED, finished=timezone.now(), errors=[*run.errors, reason])
        run.shards.only("pk").delete()


def enqueue_due() -> None:
    for job in jobs.values():
        if _is_due(job, timezone.now()):
            enqueue(job.name)


def _is_due(job: Job, now: datetime) -> bool:
    history = Run.objects.filter(job=job.name).order_by("-id")
    if not (last := history.first()):
        return True
    if not last.finished:
        return False
    if last.queued > now:  # The clock was set back.
        return True
    if last.state == Run.State.DONE:
        return last.queued + job.every <= now
    states = history.values_list("state", flat=True)[:FAILURES_COUNTED]
    failures = len(list(takewhile(lambda state: state == Run.State.FAILED, states)))
    return last.finished + min(job.every, FIRST_RETRY * BACK_OFF ** (failures - 1)) <= now


def perform(run: Run) -> bool:
    """Claim a queued run and carry it out. False if another process has it, or the job is already running."""
    if not _claim(run):
        return False
    progress, state = Progress(run.pk), Run.State.DONE
    running = Run.objects.filter(pk=run.pk, state=Run.State.RUNNING)
    time_limit = jobs[run.job].time_limit if run.job in jobs else Job.time_limit
    with leases.holding(running, progress.columns, time_limit, on_stop=partial(_fail, running)):
        try:
            import_string(jobs[run.job].function)(progress)
        except Exception as error:
            log.exception("Job %s failed", run.job)
            progress.errors.append(f"{type(error).__name__}: {error}")
            state = Run.State.FAILED
    running.update(state=state, finished=timezone.now(), **progress.columns())
    Run.objects.filter(job=run.job, state=Run.State.QUEUED).update(sent=None)  # It could not start until now.
    Run.objects.filter(pk__in=Run.objects.filter(job=run.job).order_by("-id").values("pk")[RUNS_KEPT:]).delete()
    run.refresh_from_db()
    log.info("%s", run)
    return True


def _claim(run: Run) -> bool:
    now = timezone.now()
    queued = Run.objects.filter(pk=run.pk, state=Run.State.QUEUED)
    try:
        with transaction.atomic():
            return bool(queued.update(state=Run.State.RUNNING, started=now, lease_until=now + leases.LEASE))
    except IntegrityError:
        return False
