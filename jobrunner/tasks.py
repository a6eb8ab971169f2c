import logging
from datetime import timedelta
from typing import Any

from celery import Task, shared_task
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from jobrunner import health, runs
from jobrunner.models import Run
from jobrunner.registry import jobs, sweeps

log = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=30)


def nudge(task: Task, *args: Any) -> None:
    """Send a task after commit. A broker that is down fails no request, so a sweep must find the work too."""

    def send() -> None:
        try:
            task.apply_async(args, retry=False)
        except (OperationalError, OSError) as error:
            log.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)


def run_soon(name: str) -> None:
    _send(runs.enqueue(name))


def _send(run: Run) -> None:
    """Each message costs a worker a process, so one is sent again only when it seems to be lost."""
    now = timezone.now()
    if run.sent and now - RESEND_AFTER <= run.sent <= now:
        return
    if Run.objects.filter(pk=run.pk).update(sent=now):
        is_quick = run.job in jobs and jobs[run.job].quick
        nudge(perform_quick if is_quick else perform, run.pk)


@shared_task(name="jobrunner.tick", ignore_result=True)
def tick() -> None:
    """The one entry in beat's schedule: start whatever is due, lost or abandoned, and sweep."""
    health.beat()
    runs.fail_abandoned()
    runs.enqueue_due()
    busy = Run.objects.filter(state=Run.State.RUNNING).values("job")
    for run in Run.objects.filter(state=Run.State.QUEUED).exclude(job__in=busy):
        _send(run)
    for sweep in sweeps:
        try:
            import_string(sweep)()
        except Exception:
            log.exception("Sweep %s failed", sweep)


@shared_task(name="jobrunner.perform", ignore_result=True)
def perform(run_id: int) -> None:
    if run := Run.objects.filter(pk=run_id).first():
        runs.perform(run)


@shared_task(name="jobrunner.perform_quick", ignore_result=True)
def perform_quick(run_id: int) -> None:
    """The same as `perform`, under a name that is not routed to the heavy queue."""
    perform(run_id)
