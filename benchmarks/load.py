"""What `waypost serve` takes when idle, and how it bears 50 people during a rebuild: python -m benchmarks.load"""

import json
import random
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from benchmarks.big_site import big_site
from benchmarks.pages import MAIN, percentile, wait_until_idle
from tests.support import eventually
from tests.support.live import WAYPOST, LiveSite

PEOPLE, PAUSE_SECONDS, IDLE_SECONDS = 50, 1.0, 20
SIGN_IN = f"""
    from django.test import Client
    for membership in Membership.objects.filter(group__slug="busy")[:{PEOPLE}]:
        (client := Client()).force_login(membership.user)
        print(client.cookies["sessionid"].value)
"""


def family(pid: int) -> list[int]:
    listed = (path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(member for children in listed for child in children for member in family(int(child)))]


def cpu_seconds(pids: list[int]) -> float:
    return (
        sum(sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15])) for pid in pids)
        / 100
    )


def idle(site: LiveSite) -> str:
    wait_until_idle(site)
    pids = family(site.process.pid)
    before = cpu_seconds(pids)
    time.sleep(IDLE_SECONDS)
    pids = family(site.process.pid)
    sizes = [re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text()) for pid in pids]
    memory, cpu = sum(int(size[1]) for size in sizes if size) / 1024, (cpu_seconds(pids) - before) / IDLE_SECONDS
    return f"{memory:.0f} MB (PSS) in {len(pids)} processes, {cpu:.1%} of a core"


def holds_model(site: LiveSite) -> bool:
    time.sleep(5)
    return "numpy" in subprocess.getoutput(f"cat {' '.join(f'/proc/{pid}/maps' for pid in family(site.process.pid))}")


def person(site: LiveSite, key: str, ids: dict[str, int], rebuild: subprocess.Popen) -> list[tuple[float, bool]]:
    """Opens a page about once a second; one time in five, posts instead."""
    session, chance, results = requests.Session(), random.Random(key), []
    session.cookies.update({"sessionid": key, "csrftoken": "x" * 32})
    session.headers["X-CSRFToken"] = "x" * 32
    while time.sleep(chance.uniform(0, 2 * PAUSE_SECONDS)) or rebuild.poll() is None:
        started = time.perf_counter()
        if chance.random() < 0.2:
            url = f"{site.url}/t/{ids['busy']}/comment/"
            ok = session.post(url, {"text": "Agreed."}, allow_redirects=False).status_code == 302
        else:
            ok = session.get(site.url + chance.choice(list(MAIN.values())).format(**ids)).status_code == 200
        results.append((1000 * (time.perf_counter() - started), ok))
    return results


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder)) as site:
        print("idle, a new site:", idle(site))
    with big_site(1.0) as site:
        ids, keys = json.loads((site.data.parent / "ids.json").read_text()), site.shell(SIGN_IN).split()
        ids["busy"] = site.shell("print(Thread.objects.filter(group__slug='busy').order_by('pk')[0].pk)")
        wait_until_idle(site)
        rebuild = subprocess.Popen([*WAYPOST, "recommend", "--rebuild"], env=site.environment)
        with ThreadPoolExecutor(PEOPLE) as pool:
            results = [row for rows in pool.map(lambda key: person(site, key, ids, rebuild), keys) for row in rows]
        times, errors = [ms for ms, _ in results], sum(not ok for _, ok in results)
        print(f"{PEOPLE} people during a rebuild: {len(times)} requests, {errors} errors, ", end="")
        print(f"median {percentile(times, 50):.0f} ms, p99 {percentile(times, 99):.0f} ms")
        print("idle, the large site, just after that:", idle(site))
        eventually(lambda: not holds_model(site), 900)
        print("idle, the large site, once the quick worker is replaced:", idle(site))


if __name__ == "__main__":
    main()
