"""A real Celery worker shares MinHash's shards through a real database."""

import subprocess

import pytest

from tests.support import ROOT
from tests.support.live import WAYPOST, LiveSite

LEADER = """
import numpy as np
from jobrunner import runs, shards
from recommender import clustering
from recommender.engine import minhash
from tests.discover.test_minhash import USERS, random_streams
from tests.support import eventually

def after_the_worker(run, own_share=shards.work_on_one):
    eventually(Shard.objects.filter(attempts__gt=0).exists)
    return own_share(run)

shards.work_on_one = after_the_worker
progress, subscribers = runs.Progress(Run.objects.create(job="test", state="done").pk), random_streams(1)
shared, alone = clustering.cluster(progress, subscribers, USERS, 12), minhash.clustered(subscribers, USERS)
print(shared.nnz > 0 and np.array_equal(shared.toarray(), alone.toarray()))
"""
WORKER = "from wiki.site.processes import worker; worker('heavy')"
KILLED_WHILE_REDUCING = """
import datetime, os, signal
from jobrunner import leases
from recommender import clustering
leases.LEASE = datetime.timedelta(seconds=1)
clustering.reduce_shard = lambda shard: os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.parametrize("fate", ["", KILLED_WHILE_REDUCING], ids=["lives", "is killed"])
def test_two_workers_make_the_same_clusters_as_one(tmp_path, fate):
    site = LiveSite(tmp_path, PYTHONPATH=str(ROOT))
    site.manage("migrate")
    with subprocess.Popen([*WAYPOST, "shell", "--verbosity=0", "-c", fate + WORKER], env=site.environment) as worker:
        try:
            assert site.shell(LEADER).strip() == "True"
            assert worker.poll() == (-9 if fate else None)
        finally:
            worker.kill()
