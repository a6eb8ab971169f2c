from datetime import timedelta

import pytest
from django.utils import timezone

from jobrunner import health, registry, runs
from jobrunner.models import Run
from jobrunner.schedule import Every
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
    runs.fail_abandoned()
    assert runs.perform(runs.enqueue("count"))


def test_asking_again_sends_no_second_message(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as messages:
        for _ in range(3):
            run_soon("count")
    assert len(messages) == 1


def is_queued_after(name, wait):
    Run.objects.update(finished=timezone.now() - wait)
    runs.enqueue_due()
    return Run.objects.filter(job=name, state="queued").exists()


def test_a_failing_job_waits_longer_each_time_up_to_its_interval():
    for seconds in (10, 30, 90, 270, 810, 2430, 3600, 3600):
        runs.perform(runs.enqueue("crash"))
        assert not is_queued_after("crash", timedelta(seconds=seconds - 5))
        assert is_queued_after("crash", timedelta(seconds=seconds))


def test_jobs_go_on_when_the_clock_is_set_back():
    tomorrow = timezone.now() + timedelta(days=1)
    Run.objects.create(job="count", state="done", queued=tomorrow, finished=tomorrow)
    Run.objects.create(job="crash", state="running", queued=tomorrow, lease_until=tomorrow)
    runs.fail_abandoned()
    runs.enqueue_due()
    assert Run.objects.filter(job__in=["count", "crash"], state="queued").count() == 2
    assert Every(4).is_due(tomorrow).is_due


def lose_the_lease(progress):
    Run.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    runs.fail_abandoned()


def test_a_run_that_lost_its_lease_stays_failed():
    registry.jobs["count"] = registry.Job("count", "count", f"{__name__}.lose_the_lease", timedelta(hours=1))
    runs.perform(runs.enqueue("count"))
    assert Run.objects.get().state == "failed"


def test_health_names_a_run_that_is_past_its_time_limit():
    health.beat()
    now = timezone.now()
    Run.objects.create(job="count", state="running", started=now - timedelta(days=3), lease_until=now)
    assert list(health.faults()) == ["The count job is still running, past its time limit."]
