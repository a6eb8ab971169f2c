from datetime import timedelta

import pytest
from django.utils import timezone

from jobrunner import registry, runs
from jobrunner.models import Run
from jobrunner.tasks import run_soon


def count(progress):
    progress.counts["sheep"] += 3


def crash(progress):
    raise RuntimeError("no sheep")


@pytest.fixture(autouse=True)
def _jobs(db, monkeypatch):
    for name in ("count", "crash"):
        monkeypatch.setitem(registry.jobs, name, registry.Job(name, name, f"{__name__}.{name}", timedelta(hours=1)))


def test_the_admin_sees_counts_and_errors(cast, as_):
    for name in ("count", "crash"):
        as_(cast.admin).post(f"/admin/jobs/{name}/run/")
        runs.perform(Run.objects.get(job=name))
    html = as_(cast.admin).get("/admin/jobs/").text
    assert "3 sheep" in html and "RuntimeError: no sheep" in html


def test_a_job_is_due_once_per_interval():
    runs.perform(runs.enqueue("count"))
    runs.enqueue_due()
    assert not Run.objects.filter(job="count", state="queued").exists()
    Run.objects.update(queued=timezone.now() - timedelta(minutes=61))
    runs.enqueue_due()
    assert Run.objects.filter(job="count", state="queued").exists()


def test_a_run_waits_for_the_one_under_way_until_its_lease_lapses():
    Run.objects.create(job="count", state="running", lease_until=timezone.now())
    assert not runs.perform(runs.enqueue("count"))
    runs.requeue_abandoned()
    assert runs.perform(runs.enqueue("count"))


def test_asking_again_sends_no_second_message(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as messages:
        for _ in range(3):
            run_soon("count")
    assert len(messages) == 1
