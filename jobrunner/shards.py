"""Shares one run's work among workers, as leased rows. It needs no result backend, and no helper has to turn up."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

from celery import shared_task
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from jobrunner import leases
from jobrunner.models import Shard
from jobrunner.runs import Progress
from jobrunner.tasks import nudge

MOST_HELPERS = 16
MOST_ATTEMPTS = 3
POLL_SECONDS = 0.1


class ShardError(RuntimeError):
    pass


def fan_out(progress: Progress, stage: str, function: str, arguments: Iterable[Any]) -> Iterator[Any]:
    """Call the dotted `function` with each argument, here and on any free worker. Arguments and results are JSON.

    Results come in order, and only once all are in. A call may be repeated, so it should change nothing itself.
    """
    shards = Shard.objects.filter(run=progress.run_id)
    new = (Shard(run_id=progress.run_id, function=function, argument=argument) for argument in arguments)
    total = len(Shard.objects.bulk_create(new, batch_size=50))
    progress.begin(stage, total)
    try:
        for _ in range(min(total - 1, MOST_HELPERS)):
            nudge(help_with, progress.run_id)
        while (done := shards.filter(done=True).count()) < total:
            progress.done = done
            if not work_on_one(progress.run_id):
                time.sleep(POLL_SECONDS)
        progress.done = total
        for pk in shards.order_by("pk").values_list("pk", flat=True):
            yield shards.values_list("result", flat=True).get(pk=pk)
            shards.filter(pk=pk).only("pk").delete()  # One at a time, as results can be large.
    finally:
        shards.only("pk").delete()


@shared_task(name="jobrunner.heavy.help_with", ignore_result=True)
def help_with(run_id: int) -> None:
    while work_on_one(run_id):
        pass


def work_on_one(run_id: int) -> bool:
    """Do one shard. Return False if every shard is done or in other hands."""
    now = timezone.now()
    free = Shard.objects.filter(Q(lease_until=None) | leases.lapsed(now), run=run_id, done=False)
    if not (shard := free.order_by("pk").first()):
        return False
    if shard.attempts >= MOST_ATTEMPTS:
        raise ShardError(f"{shard} stopped {shard.attempts} workers.")
    if free.filter(pk=shard.pk).update(lease_until=now + leases.LEASE, attempts=shard.attempts + 1):
        row = Shard.objects.filter(pk=shard.pk, attempts=shard.attempts + 1)
        with leases.holding(row):
            result = import_string(shard.function)(shard.argument)
        row.update(done=True, result=result)
    return True
