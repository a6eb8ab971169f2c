"""Times the recommendation job beside `implicit` ALS: uv run --group bench benchmarks/recommend_speed.py [SCALE ...]

Each step runs in a process of its own, on a made-up forum. At scale 1 it has 100,000 threads of 100 words,
20,000 members and 2 million impressions.
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import synthetic


@contextmanager
def timed(name: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:28}{time.perf_counter() - wall:7.2f} s, CPU {time.process_time() - cpu:7.2f} s, peak {peak} MB")


def als(folder: Path) -> None:
    import implicit
    import numpy as np
    from scipy import sparse

    users, items = np.loadtxt(folder / "events.csv", int, delimiter=",", skiprows=1, usecols=(0, 1)).T
    seen = sparse.csr_matrix((np.ones(len(users), np.float32), (users, items)))
    with timed("ALS, fit and recommend"):
        model = implicit.als.AlternatingLeastSquares(64, random_state=0)
        model.fit(seen, show_progress=False)
        model.recommend(np.arange(seen.shape[0]), seen, 10)


def engine(folder: Path) -> None:
    from recommender import offline
    from recommender.activity_files import read_activity
    from recommender.engine.records import Request

    activity = read_activity(folder)
    with timed("Engine, fit and recommend"):
        site, access = offline.fitted(activity, "threads", "item")
        site.recommend([Request(user) for user in site.users], access, 10)


def load(folder: Path) -> None:
    from django.core.management import call_command

    with Path(os.devnull).open("w") as nowhere:
        call_command("migrate", stdout=nowhere)
        call_command("import_csv", folder, "--as=threads", stdout=nowhere)


def rebuild(folder: Path) -> None:
    from django.core.management import call_command

    with timed("Job, rebuild"):
        call_command("recommend", "--rebuild")


def hourly(folder: Path) -> None:
    """The last 1% of events happen again, with no live worker running, so that all of it is left to the job."""
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from recommender.models import Impression

    with (folder / "events.csv").open() as file:
        count = sum(1 for _ in csv.reader(file)) // 100
    again = Impression.objects.order_by("-pk").values("user_id", "item_type", "item_id")[:count]
    Impression.objects.bulk_create(Impression(**row) for row in again)
    with timed("Job, after 1% new activity"):
        call_command("recommend")
    with timed("Job, with the worker live"):
        call_command("recommend")

    from recommender.picks import Picker
    from recommender.registry import kinds

    users = list(User.objects.order_by("pk")[:1000])
    for name in ("first", "again"):
        with timed(f"{len(users)} home pages' picks, {name}"):
            for user in users:
                picker = Picker(user, kinds)
                for kind in kinds:
                    picker.picks(kind)


STEPS = {step.__name__: step for step in (als, engine, load, rebuild, hourly)}


def main(scales: list[str]) -> None:
    for scale in scales or ["0.1", "1"]:
        print(f"Scale {scale}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            synthetic.write(Path(folder), synthetic.Size().times(float(scale)))
            environment = os.environ | {"WAYPOST_DATA": f"{folder}/data", "DATABASE_URL": "", "BROKER_URL": ""}
            for step in STEPS:
                threads = {"OPENBLAS_NUM_THREADS": "1"} if step == "als" else {}  # As `implicit` asks.
                subprocess.run([sys.executable, __file__, step, folder], env=environment | threads, check=True)


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] in STEPS:
        import django

        os.environ["DJANGO_SETTINGS_MODULE"] = "wiki.site.settings"
        django.setup()
        STEPS[sys.argv[1]](Path(sys.argv[2]))
    else:
        main(sys.argv[1:])
