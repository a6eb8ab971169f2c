"""Real processes share a run through a real database."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from tests.support import ROOT, eventually
from tests.support.live import WAYPOST, LiveSite

LEADER = """
import json
from datetime import timedelta
from jobrunner import leases, runs, shards
leases.LEASE = timedelta(seconds=3)
progress = runs.Progress(Run.objects.create(job="squares", state="done").pk)
print(json.dumps(list(shards.fan_out(progress, "", "tests.jobrunner.test_shards.square", range(6)))))
"""
WORKER = """
from datetime import timedelta
from jobrunner import leases
from wiki.site.processes import worker
leases.LEASE = timedelta(seconds=1)
worker("heavy")
"""


def square(number):
    """The leader waits until the worker has begun a second shard, in which the worker hangs."""
    folder = Path(os.environ["WAYPOST_DATA"])
    if "IS_WORKER" not in os.environ:
        eventually((folder / "hanging").exists)
    elif (folder / "helped").exists():
        (folder / "hanging").touch()
        time.sleep(60)
    else:
        (folder / "helped").touch()
    return [number**2, "IS_WORKER" in os.environ]


def test_a_celery_worker_shares_a_run_which_finishes_when_it_is_killed(tmp_path):
    site = LiveSite(tmp_path, PYTHONPATH=str(ROOT))
    site.manage("migrate")
    shell = [*WAYPOST, "shell", "--verbosity=0", "-c"]
    with (
        subprocess.Popen([*shell, WORKER], env=site.environment | {"IS_WORKER": "1"}) as worker,
        subprocess.Popen([*shell, LEADER], env=site.environment, stdout=subprocess.PIPE) as leader,
    ):
        try:
            eventually((site.data / "hanging").exists)
        finally:
            worker.send_signal(signal.SIGKILL)
        squares, by_worker = zip(*json.loads(leader.communicate(timeout=60)[0]), strict=True)
    assert squares == (0, 1, 4, 9, 16, 25) and sum(by_worker) == 1
