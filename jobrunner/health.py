from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from jobrunner.models import Heartbeat, Run
from jobrunner.registry import jobs

QUIET_FOR = timedelta(minutes=1)
QUEUED_FOR = timedelta(minutes=2)


def beat() -> None:
    """Called from the tick, so a fresh heartbeat shows that beat, the broker and the quick worker all work."""
    if not Heartbeat.objects.update(at=timezone.now()):
        Heartbeat.objects.create()


def faults() -> Iterator[str]:
    now = timezone.now()
    if not Heartbeat.objects.filter(at__range=(now - QUIET_FOR, now + QUIET_FOR)).exists():
        yield "No tick for a minute: beat, the broker or the quick worker has stalled."
    waiting = Run.objects.filter(state=Run.State.QUEUED, queued__lt=now - QUEUED_FOR)
    if waiting.exists() and not Run.objects.filter(state=Run.State.RUNNING, lease_until__gt=now).exists():
        yield "Jobs are waiting and none is running: the heavy worker has stalled."
    for run in Run.objects.filter(state=Run.State.RUNNING, job__in=jobs):
        if run.seconds > (jobs[run.job].time_limit + QUIET_FOR).total_seconds():
            yield f"The {run.job} job is still running, past its time limit."
