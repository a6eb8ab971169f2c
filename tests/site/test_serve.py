import os
import re
import signal
from contextlib import suppress
from pathlib import Path

import requests

from tests.support import eventually
from tests.support.live import LiveSite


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
