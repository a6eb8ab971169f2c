"""One rebuild alone, shared with workers, and with those workers killed: python -m benchmarks.two_workers

It runs on a PostgreSQL and a Redis of its own, and checks that all three give the same lists.
"""

import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from benchmarks import synthetic
from benchmarks.load import family
from tests.support.live import WAYPOST, LiveSite
from tests.support.servers import Postgres, Redis

SHARDS = "SELECT count(*) FILTER (WHERE NOT done AND lease_until > now()), max(attempts) FROM jobrunner_shard"
LISTS = "SELECT count(*), md5(string_agg(key || entries::text, '' ORDER BY key)) FROM recommender_picklist"


def rebuild(name: str, site: LiveSite, database: psycopg.Connection, victim: subprocess.Popen | None = None) -> tuple:
    most_at_once = most_attempts = 0
    with subprocess.Popen([*WAYPOST, "recommend", "--rebuild"], env=site.environment, stdout=subprocess.DEVNULL) as job:
        while time.sleep(0.05) or job.poll() is None:
            at_once, attempts = database.execute(SHARDS).fetchone()
            most_at_once, most_attempts = max(most_at_once, at_once), max(most_attempts, attempts or 0)
            if victim and at_once > 1:
                for pid in family(victim.pid):
                    os.kill(pid, signal.SIGKILL)
                victim = None
    assert job.returncode == 0
    lists = database.execute(LISTS).fetchone()
    print(f"{name}: {most_at_once} shards at once, {most_attempts} tries at most, {lists[0]} lists, digest {lists[1]}")
    return lists


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        url = postgres.new_database()
        site, database = (
            LiveSite(Path(folder), DATABASE_URL=url, BROKER_URL=redis.url),
            psycopg.connect(url, autocommit=True),
        )
        synthetic.write(Path(folder), synthetic.Size(items=5000, members=6000, events=60_000, groups=20))
        site.manage("migrate")
        site.manage("import_csv", folder, "--as", "threads")
        alone = rebuild("alone", site, database)
        serve = [*WAYPOST, "serve", "--only", "workers"]
        with subprocess.Popen(serve, env=site.environment, stdout=subprocess.DEVNULL) as workers:
            try:
                assert rebuild("shared", site, database) == alone
                assert rebuild("workers killed", site, database, victim=workers) == alone
            finally:
                workers.terminate()


if __name__ == "__main__":
    main()
