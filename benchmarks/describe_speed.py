"""Times the Description Update job on 1,000 distinct films against a loopback source, then kills and resumes it."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from urllib.parse import unquote

WORDS = ["Amber", "Hollow", "Winter", "Signal", "Harbour", "Velvet", "Orchard", "Lantern", "Meridian", "Thistle"]
HABITS = ["{} (1999).mkv", "{}.mp4", "{} 1999 1080p BluRay x264-GRP.mkv", "[Group] {} [720p].avi"]
NAMES = [HABITS[n % len(HABITS)].format(" ".join(words)) for n, words in enumerate(product(WORDS, repeat=3))]
MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
SET_UP = """
import sys
from wiki.groups.actions import create_group
from wiki.pages.actions import create_page
user = User.objects.create_user("owner")
page = create_page(user, create_group(user, name="Club"), title="Films", kind="media_list")
LookupSwitch.objects.create(page=page, on=True)
Resource.objects.bulk_create(Resource(page=page, name=name) for name in sys.stdin.read().splitlines())
Source.objects.create(name="Films", url="{url}/find?q=", item_xpath="//li", title_xpath="a", url_xpath="a",
    year_xpath="time", info_xpaths="Plot | //p", delay_seconds=0, allow_private_address=True)
"""
asked: Counter[str] = Counter()


class Catalogue(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        asked[self.path] += 1
        title = escape(unquote(self.path.partition("?q=")[2]))
        titles = [f"{title} {word}" for word in WORDS[:9]] + [title]
        results = "".join(f'<li><a href="/film/{one}">{one}</a><time>1999</time>' for one in titles)
        self.send_response(200)
        self.end_headers()
        self.wfile.write((results if title else "<p>A plot.</p>").encode())

    def log_message(self, *args: object) -> None:
        pass


def new_site(folder: str, url: str) -> dict[str, str]:
    environment = os.environ | {"WAYPOST_DATA": folder, "WAYPOST_OFFLINE": "1", "DATABASE_URL": ""}
    subprocess.run([*MANAGE, "migrate", "-v0"], env=environment, check=True)
    shell = [*MANAGE, "shell", "-v0", "-c", SET_UP.format(url=url)]
    subprocess.run(shell, env=environment, input="\n".join(NAMES), text=True, check=True)
    return environment


def described(folder: str) -> int:
    with sqlite3.connect(Path(folder, "waypost.sqlite3")) as database:
        return database.execute("select count(*) from wiki_resource where description != ''").fetchone()[0]


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Catalogue)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, job = f"http://127.0.0.1:{server.server_port}", [*MANAGE, "update_descriptions"]
    with tempfile.TemporaryDirectory() as folder:
        environment, started = new_site(folder, url), time.monotonic()
        subprocess.run(job, env=environment, check=True)
        print(f"{described(folder)} described in {time.monotonic() - started:.1f} s, with {asked.total()} requests")
    with tempfile.TemporaryDirectory() as folder:
        asked.clear()
        with subprocess.Popen(job, env=(environment := new_site(folder, url))) as process:
            while asked.total() < len(NAMES):
                time.sleep(0.01)
            process.kill()
        print(f"Killed with {described(folder)} described. The next run waits for its lease to lapse.")
        subprocess.run(job, env=environment, check=True)
        print(f"{described(folder)} described, with {asked.total() - len(asked)} requests repeated")


if __name__ == "__main__":
    main()
