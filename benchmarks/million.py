"""One rebuild at a million threads, 200,000 members and 20 million impressions: python -m benchmarks.million

It needs about 10 GB of memory and of disk. The rows go straight into SQLite, which is quicker than importing them.
"""

import csv
import os
import resource
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks import synthetic
from tests.support.live import WAYPOST

FILL = """
    INSERT INTO auth_user (id, username, password, first_name, last_name, email, is_superuser, is_staff, is_active,
        date_joined)
        SELECT user + 1, user, '', '', '', '', 0, 0, 1, datetime()
        FROM (SELECT user FROM events UNION SELECT author FROM items);
    INSERT INTO wiki_group (id, name, slug, description, join_rule, member_level, voting, join_token)
        SELECT DISTINCT substr(place, 7) + 1, place, substr(place, 7), '', 'open', 4, 'up', place FROM items;
    INSERT INTO wiki_thread (id, group_id, author_id, title, created, last_activity, replies, pinned, locked)
        SELECT id + 1, substr(place, 7) + 1, author + 1, title, datetime(at, 'unixepoch'), datetime(at, 'unixepoch'),
        0, 0, 0 FROM items;
    INSERT INTO wiki_post (thread_id, number, text, html, deleted, score) SELECT id + 1, 0, text, '', 0, 0 FROM items;
    INSERT INTO item_impression (user_id, item_type, item_id, date, action, imported)
        SELECT user + 1, 'thread', item + 1, datetime(at, 'unixepoch'), action, 1 FROM events;
    INSERT INTO wiki_membership (user_id, group_id, status, moderator)
        SELECT DISTINCT user + 1, group_id, 'active', 0 FROM events JOIN wiki_thread ON wiki_thread.id = item + 1;
"""
COLUMNS = {"items": "id int, place, title, text, at int, author int", "events": "user int, item int, at int, action"}


def fill(folder: Path) -> None:
    database = sqlite3.connect(folder / "waypost.sqlite3")
    database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-3000000")
    for table, columns in COLUMNS.items():
        database.execute(f"CREATE TEMPORARY TABLE {table} ({columns})")
        with (folder / f"{table}.csv").open() as file:
            next(rows := csv.reader(file))
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' for _ in columns.split(','))})", rows)
    database.executescript(FILL)
    database.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"WAYPOST_DATA": folder, "DATABASE_URL": "", "BROKER_URL": ""}
        subprocess.run([*WAYPOST, "migrate", "--verbosity=0"], env=environment, check=True)
        synthetic.write(Path(folder), synthetic.Size().times(float(os.environ.get("SCALE", 10))))
        fill(Path(folder))
        started = time.perf_counter()
        subprocess.run([*WAYPOST, "recommend", "--rebuild"], env=environment, check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        model = sum(path.stat().st_size for path in Path(folder, "recommender").rglob("*"))
        print(f"{time.perf_counter() - started:.0f} s, CPU {used.ru_utime + used.ru_stime:.0f} s, ", end="")
        print(f"peak {used.ru_maxrss / 1024**2:.1f} GB, model files {model / 1024**3:.1f} GB")


if __name__ == "__main__":
    main()
