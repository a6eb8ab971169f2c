"""Whether a page's cost grows with its group: python -m benchmarks.tree

One page is read, in this process and on SQLite, in groups of different sizes and shapes. Then a branch is moved.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

import django
from django.core.management import call_command

SHAPES = {"10 pages": (10, 10), "10,000 flat": (10_000, 10_000), "10,000, 10 under each": (10_000, 10)}
READINGS = 200
BRANCH = 250
TEXT = "## Section\n\nSome ordinary words, which link to [[Page 1]].\n\n" * 8


def fill(owner: Any, name: str, size: int, breadth: int) -> list[Any]:
    from wiki.groups.actions import create_group
    from wiki.models import Page

    group, pages = create_group(owner, name=name), list[Any]()
    for start in range(0, size, breadth):
        shape = {"group": group, "parent": pages[start // breadth - 1] if start else None, "text": TEXT, "stale": 1}
        numbers = range(start, min(start + breadth, size))
        pages += Page.objects.bulk_create(
            Page(title=f"Page {n}", slug=f"page-{n}", position=n, **shape) for n in numbers
        )
    return pages


def milliseconds(work: Callable[..., Any], *arguments: Any) -> float:
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def measure() -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from wiki.home.page_moves.actions import move_page
    from wiki.pages.actions import trash_page
    from wiki.pages.arranging import place_page

    owner, client = User.objects.create_user("owner"), Client(SERVER_NAME="localhost")
    client.force_login(owner)
    groups = {name: fill(owner, name, *shape) for name, shape in SHAPES.items()}
    addresses = {name: pages[len(pages) // 2].get_absolute_url() for name, pages in groups.items()}
    assert all(client.get(address).status_code == 200 for address in addresses.values())
    rounds = [{name: milliseconds(client.get, address) for name, address in addresses.items()} for _ in range(READINGS)]
    for name in addresses:
        print(f"Reading a page among {name}: {statistics.median(times[name] for times in rounds):.1f} ms")
    last = groups["10,000 flat"][-1]
    print(f"Putting the last of 10,000 first: {milliseconds(place_page, owner, last, None, 0):.0f} ms")
    top = fill(owner, "Branch", BRANCH, BRANCH)[0]
    top.title = "Branch"
    top.save()
    top.group.pages.exclude(pk=top.pk).update(parent=top)
    print(f"Moving {BRANCH} pages to another group: {milliseconds(move_page, owner, top, last.group):.0f} ms")
    top.refresh_from_db()
    print(f"Trashing them: {milliseconds(trash_page, owner, top):.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="wiki.site.settings", WAYPOST_DATA=folder, WAYPOST_OFFLINE="1")
        django.setup()
        call_command("migrate", verbosity=0)
        measure()


if __name__ == "__main__":
    main()
