import os
import re
import signal
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import requests

from tests.support import eventually
from tests.support.live import LiveSite
from tests.support.slow_clients import paused_viewer, unfinished_upload


def children(pid):
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def test_serve_restarts_dead_children_and_stops_cleanly(tmp_path):
    with LiveSite(tmp_path) as site:
        eventually(lambda: "expiry: nothing to do" in site.log, 90)
        first = children(site.process.pid)
        for pid in first:
            with suppress(ProcessLookupError):  # A worker may just have retired.
                os.kill(pid, signal.SIGKILL)
        eventually(lambda: len(children(site.process.pid) - first) >= len(first))
        assert requests.get(site.url, timeout=30).ok
        site.shell("from jobrunner.runs import enqueue; enqueue('expiry')")
        eventually(lambda: site.log.count("expiry: nothing to do") >= 2, 90)
        second = children(site.process.pid)
    assert site.process.returncode == 0
    assert not any(Path(f"/proc/{pid}").exists() for pid in second)


def test_the_demo_recommends_and_describes_in_a_folder_of_its_own(tmp_path):
    with LiveSite(tmp_path, "demo") as site:
        session = site.session(*re.search(r"Sign in as (\S+) with the password (\S+)", site.log).groups())
        eventually(lambda: "64 matched" in site.log and "recommend: " in site.log, 90)
        home = session.get(site.url).text
        assert "machine woman" in session.get(f"{site.url}/g/commons/p/films/?view=detail").text
    assert [home.count(f'data-recommendation="{kind}"') for kind in ("thread", "group", "resource")] == [3, 3, 3]
    assert not (site.data / "waypost.sqlite3").exists()


FILM = """
    from django.core.files.base import ContentFile
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources.actions import upload
    user = User.objects.create_user("keeper")
    page = create_page(user, create_group(user, name="Films", join_rule="open"), title="Reels")
    upload(user, page, "", ContentFile(bytes(30_000_000), "film.bin"))
    print(Token.issue(user, "Uploads", "write"))
"""
HANGING_JOB = """
    from datetime import timedelta
    from jobrunner import leases, registry, runs
    leases.RENEW_SECONDS, leases.STALLED_AFTER = 0.05, timedelta(seconds={stalled})
    registry.register(registry.Job("hang", "", "{module}.hang", timedelta(1), timedelta(seconds={limit})))
    runs.perform(runs.enqueue("hang"))
"""


def hang(progress):
    time.sleep(60)


def test_pages_load_while_viewers_are_paused_and_uploads_crawl(live_site):
    token = live_site.shell(FILM)
    with ExitStack() as clients:
        for _ in range(20):
            clients.enter_context(paused_viewer(live_site.url, "/r/1/file/"))
            clients.enter_context(unfinished_upload(live_site.url, "/api/pages/1/resources", token))
        assert requests.get(f"{live_site.url}/g/films/", timeout=10).ok


@pytest.mark.parametrize(("stalled", "limit", "reason"), [(0.2, 60, "no progress"), (60, 0.2, "time limit")])
def test_a_job_that_hangs_is_stopped(live_site, stalled, limit, reason):
    with pytest.raises(AssertionError, match=reason):
        live_site.shell(HANGING_JOB.format(module="tests.site.test_serve", stalled=stalled, limit=limit))
    assert reason in live_site.shell("print(Run.objects.filter(job='hang', state='failed').last().errors)")
