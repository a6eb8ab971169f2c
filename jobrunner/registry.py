from dataclasses import dataclass
from datetime import timedelta

from django.utils.functional import Promise


@dataclass(frozen=True)
class Job:
    """`function` is a dotted path, so that web processes never import what the job needs.

    It is called with a `jobrunner.runs.Progress`, and must be safe to kill and run again: it is killed when it
    passes its `time_limit`, or reports no progress for `leases.STALLED_AFTER`. A `quick` job runs on the quick queue,
    where no backlog can hold it up. It must end within seconds, as the tick waits for it.
    """

    name: str
    title: str | Promise
    function: str
    every: timedelta
    time_limit: timedelta = timedelta(hours=12)
    quick: bool = False


jobs: dict[str, Job] = {}
sweeps: list[str] = []


def register(job: Job) -> None:
    jobs[job.name] = job


def register_sweep(function: str) -> None:
    """Call the dotted `function` at every tick, on the quick queue. With nothing to do, it must be cheap."""
    sweeps.append(function)
