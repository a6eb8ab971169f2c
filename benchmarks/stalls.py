"""The stall drill: python -m benchmarks.stalls [viewers] [backup] [import_csv] [export]

Nothing that one person or one command does may stop the site. Each part runs on a site of its own, on SQLite.
"""

import socket
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import requests

from benchmarks.load import idle
from tests.support.live import LiveSite
from tests.support.slow_clients import paused_viewer, unfinished_upload

VIEWERS, UPLOADS = 200, 20
BYTES_A_SECOND = 625_000  # A film at 5 Mbit/s.
FILES, ITEMS, EVENTS, PAGES = 100_000, 20_000, 500_000, 10_000
LONGEST_LOCK = 0.5

SET_UP = """
    from django.core.files.base import ContentFile
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources.actions import upload
    user = User.objects.create_user("keeper")
    page = create_page(user, create_group(user, name="Films", join_rule="open"), title="Reels")
    upload(user, page, "", ContentFile(bytes(100_000_000), "film.bin"))
    print(Token.issue(user, "Drill", "write"))
"""
EXPORT = f"""
    import resource, time
    from wiki.transfer import exporting, packing, report
    group, text = Group.objects.create(name="Large"), "Some words on a page. " * 200
    for start in range(0, {PAGES}, 100):
        names = map(str, range(start, start + 100))
        pages = Page.objects.bulk_create(Page(group=group, title=n, slug=n, key=n, text=text) for n in names)
        Revision.objects.bulk_create(Revision(page=page, number=n, text=text) for page in pages for n in (1, 2, 3))
    started = time.monotonic()
    chunks = packing.zipped(exporting.Export(group, report.Report()))
    next(chunks)
    first = time.monotonic() - started
    sum(map(len, chunks))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"first byte after {{first:.2f}} s, all after {{time.monotonic() - started:.1f}} s, in {{peak:.0f}} MB")
    assert first < 1 and peak < 250
"""


def page_milliseconds(site: LiveSite) -> float:
    times = []
    with requests.Session() as session:
        for _ in range(200):
            time.sleep(0.02)
            times.append(session.get(f"{site.url}/g/films/p/reels/", timeout=10).elapsed.total_seconds())
    return statistics.median(times) * 1000


def viewers(site: LiveSite) -> None:
    stopping = threading.Event()

    def play(clients: list[socket.socket]) -> None:
        while not stopping.is_set():
            started = time.monotonic()
            for number, client in enumerate(clients, 1):
                client.recv(BYTES_A_SECOND, socket.MSG_WAITALL)
                time.sleep(max(0, started + number / len(clients) - time.monotonic()))

    with site, ExitStack() as stack:
        print(f"a new site, idle: {idle(site)}")
        token = site.shell(SET_UP)
        usual = min(page_milliseconds(site) for _ in range(2))
        clients = [stack.enter_context(paused_viewer(site.url, "/r/1/file/")) for _ in range(VIEWERS)]
        for _ in range(UPLOADS):
            stack.enter_context(unfinished_upload(site.url, "/api/pages/1/resources", token))
        paused = page_milliseconds(site)
        for client in clients:
            client.setblocking(True)  # Otherwise `recv` returns early.
        player = threading.Thread(target=play, args=[clients])
        player.start()
        streaming = page_milliseconds(site)
        stopping.set()
        player.join()
    print(f"a page: {usual:.1f} ms alone, {paused:.1f} ms with paused viewers, {streaming:.1f} ms with streaming ones")
    assert max(paused, streaming) < 2 * usual


@contextmanager
def watching_the_lock(site: LiveSite, name: str) -> Iterator[None]:
    stopping = threading.Event()

    def longest_wait() -> float:
        longest = 0.0
        with closing(sqlite3.connect(site.data / "waypost.sqlite3", timeout=0, isolation_level=None)) as database:
            last_free = time.monotonic()
            while not stopping.wait(0.005):
                try:
                    database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                except sqlite3.OperationalError:
                    longest = max(longest, time.monotonic() - last_free)
                else:
                    last_free = time.monotonic()
        return longest

    with ThreadPoolExecutor() as pool:
        watcher, started = pool.submit(longest_wait), time.monotonic()
        try:
            yield
        finally:
            stopping.set()
    print(f"{name}: {time.monotonic() - started:.0f} s, and held the lock for {watcher.result():.2f} s at most")
    assert watcher.result() < LONGEST_LOCK


def backup(site: LiveSite) -> None:
    site.manage("migrate")
    for number in range(FILES):
        file = site.data / "resources" / str(number // 10) / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("words")
    with watching_the_lock(site, "backup"):
        site.manage("backup", site.data.parent / "site.zip")


def import_csv(site: LiveSite) -> None:
    site.manage("migrate")
    folder = site.data.parent
    items = "".join(f"{n},Group {n % 20},Item {n},Some words about item {n}\n" for n in range(ITEMS))
    events = "".join(f"{n % 5003},{n * 7 % ITEMS},{1_600_000_000 + n}\n" for n in range(EVENTS))
    (folder / "items.csv").write_text(f"item_id,group,title,text\n{items}")
    (folder / "events.csv").write_text(f"user_id,item_id,timestamp\n{events}")
    with watching_the_lock(site, "import_csv"):
        site.manage("import_csv", folder, "--as", "threads")


def export(site: LiveSite) -> None:
    site.manage("migrate")
    print(f"export: {site.shell(EXPORT)}")


PARTS: dict[str, Callable[[LiveSite], None]] = {part.__name__: part for part in (viewers, backup, import_csv, export)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](LiveSite(Path(scratch)))
