"""Times pages under the real server, beside django-wiki: python -m benchmarks.pages [--scale 1]"""

import argparse
import http.client
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from benchmarks.big_site import PAGE, big_site
from tests.support import ROOT, eventually
from tests.support.live import LiveSite
from tests.support.servers import free_port

ROUNDS, REQUESTS = 10, 15
MAIN = {
    "10 KB wiki page": "/g/busy/p/guide/",
    "account home": "/",
    "group home": "/g/busy/",
    "20-post thread": "/t/{thread}/",
    "folder of 5,000": "/g/busy/p/library/",
}
OTHERS = """/groups/ /g/busy/pages/ /g/busy/p/guide/history/ /g/busy/p/guide/edit/ /r/{resource}/ /r/{resource}/file/
    /t/{thread}/19/since/ /notifications/ /messages/ /changes.atom /g/busy/threads.atom /search/suggestions/?q=ba
    /api/groups /api/groups/busy/threads /api/threads/{thread}/posts /api/pages/{library}/resources
    /api/recommendations /api/impressions /api/search?q=film /health /discover/ /reading/ /history/"""


class Visitor:
    """One kept-alive connection, with little overhead of its own."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.address, self.headers = urlsplit(url).netloc, headers | {"Accept-Encoding": "gzip"}

    def times(self, paths: list[str], before_each: Callable[[], None] = lambda: None) -> list[float]:
        connection, times = http.client.HTTPConnection(self.address), []
        for path in paths:
            before_each()
            started = time.perf_counter()
            connection.request("GET", path, headers=self.headers)
            response = connection.getresponse()
            response.read()
            times.append(1000 * (time.perf_counter() - started))
            assert response.status < 300, (path, response.status)
        return times


@contextmanager
def django_wiki() -> Iterator[Visitor]:
    """Served as Waypost is: gunicorn, two workers of four threads."""
    uv, home, port = Path(sys.executable).with_name("uv"), ROOT / "build/django-wiki", free_port()
    if not home.exists():
        subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, home], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "--python", home, "wiki==0.13.0", "gunicorn"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": ROOT / "benchmarks", "env": os.environ | {"PEER_DB": f"{folder}/db"}, "text": True}
        key = subprocess.check_output([home / "bin/python", "django_wiki_peer.py"], input=PAGE, **options).strip()
        serve = [home / "bin/gunicorn", "-w2", "--threads=4", f"-b127.0.0.1:{port}", "--log-level=error"]
        with subprocess.Popen([*serve, "django_wiki_peer"], **options) as server:
            time.sleep(3)
            try:
                yield Visitor(f"http://127.0.0.1:{port}", {"Cookie": f"sessionid={key}"})
            finally:
                server.terminate()


def percentile(times: list[float], share: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[share - 1]


def wait_until_idle(site: LiveSite) -> None:
    time.sleep(5)
    eventually(lambda: site.shell("print(Run.objects.filter(finished=None).count())") == "0", 900)


def rename_things(site: LiveSite, thread: int) -> None:
    """Every kept fragment of the main pages, but for the site's frame, holds a group's name or this thread's."""
    with closing(sqlite3.connect(site.data / "waypost.sqlite3", timeout=30)) as database, database:
        database.execute("UPDATE wiki_group SET name = 'Group ' || random()")
        database.execute("UPDATE wiki_thread SET title = 'Thread ' || random() WHERE id = ?", [thread])


def compare(peer: Visitor, member: Visitor, paths: dict[str, str], before_each: Callable[[], None]) -> None:
    """In turns, so that whatever else the machine does falls on all alike. The first round warms up."""
    cases = {"django-wiki page": partial(peer.times, ["/guide/"] * REQUESTS)}
    for name, path in paths.items():
        cases[name] = partial(member.times, [path] * REQUESTS)
        cases[f"{name}, just changed"] = partial(member.times, [path] * REQUESTS, before_each)
    rounds = [{name: times() for name, times in cases.items()} for _ in range(ROUNDS + 1)][1:]
    medians = {name: statistics.median(t for one in rounds for t in one[name]) for name in cases}
    for name, median in medians.items():
        print(f"{name:40}{median:7.1f} ms {medians['django-wiki page'] / median:5.1f} times django-wiki's speed")


def searches(titles: list[str]) -> dict[str, list[str]]:
    words = [title.split() for title in titles]
    return {
        "1 to 3 words": [" ".join(title[: 1 + number % 3]) for number, title in enumerate(words)],
        "a question": [f"how should we {title}" for title in titles],
        "a typo": [f"{title[0]} {max(title, key=len)}q" for title in words],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0)
    with big_site(parser.parse_args().scale) as site, django_wiki() as peer:
        ids = json.loads((site.data.parent / "ids.json").read_text())
        wait_until_idle(site)
        token = site.shell("print(Token.issue(User.objects.get(username='reader'), 'Benchmark', 'read'))")
        cookies = "; ".join(f"{name}={value}" for name, value in site.session("reader").cookies.items())
        member = Visitor(site.url, {"Cookie": cookies, "Authorization": f"Bearer {token}"})

        paths = {name: path.format(**ids) for name, path in MAIN.items()}
        compare(peer, member, paths, partial(rename_things, site, ids["thread"]))

        # Words as often as the site uses them, so the commonest come up most.
        titles = site.shell("print(*Thread.objects.order_by('pk').values_list('title', flat=True)[:200], sep='\\n')")
        for name, queries in searches(titles.splitlines()).items():
            times = member.times([f"/search/?{urlencode({'q': query})}" for query in queries])
            print(f"{f'search, {name}':40}{statistics.median(times):7.1f} ms, p95 {percentile(times, 95):.1f} ms")
        for path in OTHERS.split():
            print(f"{path:40}{statistics.median(member.times([path.format(**ids)] * 9)):7.1f} ms")


if __name__ == "__main__":
    main()
