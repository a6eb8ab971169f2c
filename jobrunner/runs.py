"""Queue, claim and perform runs. A running job holds a lease; when that lapses, the job is queued again."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from jobrunner import leases
from jobrunner.models import Run
from jobrunner.registry import jobs

log = logging.getLogger(__name__)

RETRY_FAILED_AFTER = timedelta(minutes=5)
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


def requeue_abandoned() -> None:
    now = timezone.now()
    for run in Run.objects.filter(state=Run.State.RUNNING, lease_until__lt=now):
        with transaction.atomic():
            unchanged = Run.objects.filter(pk=run.pk, state=run.state, lease_until=run.lease_until)
            if unchanged.update(state=Run.State.FAILED, finished=now, errors=["The worker stopped during this run."]):
                run.shards.only("pk").delete()
                enqueue(run.job)


def enqueue_due() -> None:
    for job in jobs.values():
        last = Run.objects.filter(job=job.name).order_by("-id").first()
        wait = min(job.every, RETRY_FAILED_AFTER) if last and last.state == Run.State.FAILED else job.every
        if last is None or (last.finished and last.queued + wait <= timezone.now()):
            enqueue(job.name)


def perform(run: Run) -> bool:
    """Claim a queued run and carry it out. False if another process has it, or the job is already running."""
    if not _claim(run):
        return False
    progress, state = Progress(run.pk), Run.State.DONE
    with leases.holding(Run.objects.filter(pk=run.pk), progress.columns):
        try:
            import_string(jobs[run.job].function)(progress)
        except Exception as error:
            log.exception("Job %s failed", run.job)
            progress.errors.append(f"{type(error).__name__}: {error}")
            state = Run.State.FAILED
    Run.objects.filter(pk=run.pk).update(state=state, finished=timezone.now(), **progress.columns())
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
