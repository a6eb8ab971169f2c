"""The fault drill: python -m benchmarks.drill [--postgres] [--kills 100]

Members post, edit, upload and buy credits on a site of the drill's own, on loopback, while it is harmed. At the end,
everything that was acknowledged must be there, whole, and the jobs must have resumed. Filling the disk needs root,
to mount a small one.
"""

import argparse
import itertools
import os
import random
import signal
import subprocess
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import requests

from benchmarks.load import family
from tests.credits.stripe_stand_in import StripeStandIn, signed
from tests.support import eventually
from tests.support.live import LiveSite
from tests.support.servers import Postgres, Redis

PREFIX = ".waypost-backup-"
SET_UP = """
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.threads.actions import start_thread
    user = User.objects.get()
    group = create_group(user, name="Drill")
    start_thread(user, group, title="Drill", text="Drill")
    create_page(user, group, title="Drill")
    print(Token.issue(user, "Drill", "write"))
"""


def content(name: str) -> bytes:
    return name.encode() * 5000


class Members:
    """Each method does one thing, and says whether the site acknowledged it."""

    def __init__(self, site: LiveSite, stripe: StripeStandIn) -> None:
        site.add_user("member")
        self.site, self.stripe, self.api = site, stripe, f"{site.url}/api"
        self.headers = {"Authorization": f"Bearer {site.shell(SET_UP)}", "If-Match": "*"}
        self.browser, self.stopping = site.session("member"), threading.Event()
        self.acknowledged: dict[str, set[str]] = {act.__name__: set() for act in self.acts()}
        self.webhooks: list[str] = []

    def acts(self) -> list[Callable[[str], bool]]:
        return [self.post, self.edit, self.upload, self.buy]

    def call(self, method: str, path: str, **options: object) -> requests.Response:
        return requests.request(method, self.api + path, headers=self.headers, timeout=40, **options)

    def post(self, mark: str) -> bool:
        return self.call("POST", "/threads/1/posts", json={"text": mark}).ok

    def edit(self, mark: str) -> bool:
        return self.call("PATCH", "/pages/1", json={"text": mark}).ok

    def upload(self, mark: str) -> bool:
        return self.call("POST", "/pages/1/resources", files={"file": (mark, content(mark))}).ok

    def buy(self, mark: str) -> bool:
        form = {"credits": 1000, "key": mark}
        self.browser.post(f"{self.site.url}/credits/buy/", form, allow_redirects=False, timeout=40)
        for session in [row for row in self.stripe.sessions if row["client_reference_id"] == mark]:
            self.webhooks.append(self.stripe.pay(session))
            return self.deliver(self.webhooks[-1])
        return False

    def deliver(self, payload: str) -> bool:
        return requests.post(f"{self.site.url}/credits/webhook/", payload, headers=signed(payload), timeout=40).ok

    def keep(self, act: Callable[[str], bool]) -> None:
        while not self.stopping.wait(1.5 if act == self.buy else 0.4):
            with suppress(requests.RequestException):
                if act(mark := str(uuid.uuid4())):
                    self.acknowledged[act.__name__].add(mark)

    def every(self, path: str) -> list[dict]:
        rows, after = [], 0
        while after is not None:
            page = self.call("GET", path, params={"after": after, "limit": 200}).json()
            rows, after = rows + page["items"], page["next"]
        return rows

    def verify(self) -> None:
        files = self.every("/pages/1/resources")
        kept = {
            "post": {row["text"] for row in self.every("/threads/1/posts")},
            "edit": {row["text"] for row in self.every("/pages/1/revisions")},
            "upload": {row["name"] for row in files},
            "buy": set(self.site.shell("print(*Entry.objects.values_list('cause', flat=True))").split()),
        }
        for name, marks in self.acknowledged.items():
            print(f"{name}: {len(marks)} acknowledged, {len(marks - kept[name])} lost")
            assert marks and marks <= kept[name]
        assert all(self.call("GET", f"/resources/{row['id']}/file").content == content(row["name"]) for row in files)
        assert all(map(self.deliver, self.webhooks))  # As Stripe would, for those that got no answer.
        print(self.site.manage("reconcile").strip())


def kill_at_random(site: LiveSite, times: int) -> None:
    chance = random.Random(0)
    for _ in range(times):
        time.sleep(chance.uniform(0.1, 1.5))
        with suppress(ProcessLookupError, FileNotFoundError, IndexError):
            os.kill(chance.choice(family(site.process.pid)[1:]), signal.SIGKILL)


def interrupt_a_backup(site: LiveSite, target: Path) -> None:
    """Kill a backup once it has begun, and see that the next one clears away what it left."""
    left = f"{PREFIX}*"
    with subprocess.Popen([*site.process.args[:2], "backup", target], env=site.environment) as backup:
        while backup.poll() is None and not any(site.data.glob(f"*/{left}")):
            time.sleep(0.001)
        backup.kill()
    scraps = [*site.data.glob(f"*/{left}"), *target.parent.glob(left)]
    for folder in scraps:
        os.utime(folder, (0, 0))
    site.manage("backup", target)
    assert not any(folder.exists() for folder in scraps)
    print(f"a killed backup left {len(scraps)} folders, which the next removed")


def fill_the_disk(site: LiveSite) -> None:
    ballast = site.data / "ballast"
    with suppress(OSError), ballast.open("wb") as file:
        file.writelines(itertools.repeat(bytes(65536)))
    rebuild = subprocess.run(
        [*site.process.args[:2], "recommend", "--rebuild"], env=site.environment, capture_output=True
    )
    print(f"disk full: a rebuild ended with status {rebuild.returncode}")
    time.sleep(8)
    ballast.unlink()


def damage_files(site: LiveSite) -> None:
    files = [path for name in ("recommender", "worklists") for path in (site.data / name).rglob("*") if path.is_file()]
    for path in files:
        with suppress(FileNotFoundError):
            path.write_bytes(os.urandom(100))
    print(f"damaged {len(files)} model files and work lists")


def jobs_have_resumed(site: LiveSite, members: Members) -> bool:
    """Every job's last run is good, and the site is healthy."""
    states = site.shell("print(*set(dict(Run.objects.order_by('pk').values_list('job', 'state')).values()))")
    return states == "done" and requests.get(f"{site.url}/health").ok and members.call("GET", "/recommendations").ok


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use, and restart, PostgreSQL and Redis")
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "data").mkdir()
        if (
            small_disk := subprocess.run(
                ["mount", "-t", "tmpfs", "-o", "size=400m", "drill", folder / "data"]
            ).returncode
            == 0
        ):
            stack.callback(subprocess.run, ["umount", folder / "data"])
        servers = [stack.enter_context(server()) for server in (Postgres, Redis) if options.postgres]
        urls = {"DATABASE_URL": servers[0].new_database(), "BROKER_URL": servers[1].url} if servers else {}
        stripe = stack.enter_context(StripeStandIn())
        limits = "post=9999,edit=9999,payment=9999"
        site = stack.enter_context(LiveSite(folder, WAYPOST_RATES=limits, **urls, **stripe.settings))
        members = Members(site, stripe)
        threads = [threading.Thread(target=members.keep, args=[act], daemon=True) for act in members.acts()]
        for thread in threads:
            thread.start()

        kill_at_random(site, options.kills)
        print(f"sent SIGKILL {options.kills} times")
        for server in servers:
            server.stop()
            time.sleep(5)
            server.start()
            print(f"restarted {type(server).__name__}")
        interrupt_a_backup(site, folder / "site.zip")
        if small_disk:
            fill_the_disk(site)
        damage_files(site)
        time.sleep(10)
        members.stopping.set()
        for thread in threads:
            thread.join()

        members.verify()
        started = time.monotonic()
        try:
            eventually(lambda: jobs_have_resumed(site, members), 420)
        except AssertionError:
            print(site.shell("print(*Run.objects.order_by('-pk')[:30], sep='\\n')"), site.log[-5000:])
            raise
        print(f"the jobs had resumed by themselves after {time.monotonic() - started:.0f} s more")


if __name__ == "__main__":
    main()
