"""What a newcomer is offered after three threads, on a running site: python -m benchmarks.follow USENET_FOLDER

Each of four sites has 120 threads and 120 files on eight subjects, with mixed groups and dates over two weeks.
"""

import csv
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import html

from benchmarks.pages import wait_until_idle
from recommender.activity_files import read_activity
from tests.support.live import LiveSite

SITES = 4
SUBJECTS, EACH, READERS_EACH, GROUPS = 8, 15, 3, 4
FORTNIGHT = 14 * 86400
WAIT_SECONDS = 10


def furnish(site: LiveSite, source: Path, folder: Path, seed: int) -> dict[str, str]:
    """Import the threads and files, and return the subject of each title."""
    chance, by_subject, subject_of = random.Random(seed), defaultdict(dict), {}
    for item in read_activity(source).items:
        if len(item.text) > 100:
            by_subject[item.group][item.title] = item
    drawn = [
        chance.sample(list(by_subject[name].values()), 2 * EACH) for name in chance.sample(sorted(by_subject), SUBJECTS)
    ]
    for half, kind in enumerate(("threads", "resources")):
        (folder / kind).mkdir()
        (folder / kind / "events.csv").write_text("user_id,item_id\n")
        with (folder / kind / "items.csv").open("w") as file:
            writer = csv.writer(file)
            writer.writerow(["item_id", "title", "text", "group", "created"])
            for item in (item for items in drawn for item in items[half::2]):
                title = " ".join("".join(c if c.isalnum() else " " for c in item.title).split()) + f" {len(subject_of)}"
                subject_of[title] = item.group
                created = int(time.time()) - chance.randrange(FORTNIGHT)
                writer.writerow([item.id, title, item.text, f"Group {chance.randrange(GROUPS)}", created])
        site.manage("import_csv", folder / kind, "--as", kind)
    return subject_of


def picks_on_subject(source: Path, folder: Path, seed: int) -> Iterator[tuple[str, bool]]:
    site = LiveSite(folder)
    site.manage("migrate")
    subject_of, chance = furnish(site, source, folder, seed), random.Random(1)
    rows = site.shell("for thread in Thread.objects.all(): print(thread.pk, thread.title)").splitlines()
    threads = {title: pk for pk, _, title in (row.partition(" ") for row in rows)}
    subjects = sorted(set(subject_of.values())) * READERS_EACH
    site.shell(f"for n in range({len(subjects)}): User.objects.create_user(f'reader{{n}}', password='x')")
    with site:
        wait_until_idle(site)
        sessions = [site.session(f"reader{number}", "x") for number in range(len(subjects))]
        for session, subject in zip(sessions, subjects, strict=True):
            for title in chance.sample([title for title in threads if subject_of[title] == subject], 3):
                session.get(f"{site.url}/t/{threads[title]}/")
        time.sleep(WAIT_SECONDS)
        pages = [html.fromstring(session.get(site.url).text) for session in sessions]
    for kind in ("thread", "resource"):
        for page, subject in zip(pages, subjects, strict=True):
            for title in page.xpath(f"//*[@data-recommendation='{kind}']//h3/a/text()"):
                yield kind, subject_of.get(title.strip()) == subject


if __name__ == "__main__":
    hits = defaultdict(list)
    for seed in range(SITES):
        with tempfile.TemporaryDirectory() as scratch:
            for kind, is_hit in picks_on_subject(Path(sys.argv[1]), Path(scratch), seed):
                hits[kind].append(is_hit)
        print(*(f"{kind} picks so far: {sum(found)} of {len(found)} on the subject." for kind, found in hits.items()))
