"""How long big writes keep others waiting on SQLite: python -m benchmarks.long_writes [--posts 10000]

They are done in a temporary data folder, and the longest transaction of each is timed.
 The drill fails if one passes half a second.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import django
from django.core.management import call_command

LONGEST_SECONDS = 0.5
WATCHERS = 20_000
POSTS_PER_THREAD = 10


def longest_transaction(work: Callable[[], Any]) -> float:
    from django.db import connection

    longest, began = 0.0, 0.0

    def note_end() -> None:
        nonlocal longest
        longest = max(longest, time.monotonic() - began)

    def watch(execute: Callable, sql: str, *arguments: Any) -> Any:
        nonlocal began
        result = execute(sql, *arguments)
        if sql.startswith("BEGIN"):
            began = time.monotonic()
            connection.run_on_commit.append((set(), note_end, False))
        return result

    with connection.execute_wrapper(watch):
        work()
    return longest


def writes(posts: int) -> dict[str, Callable[[], Any]]:
    from django.contrib.auth.models import User
    from django.utils import timezone

    from jobrunner.runs import Progress
    from wiki.groups.actions import create_group
    from wiki.groups.deletion import delete_group
    from wiki.home import departures, purging
    from wiki.models import Group, Membership, Page, Post, Resource, Revision, Thread, Watch
    from wiki.search.index import add_missing
    from wiki.threads.actions import start_thread

    owner, leaver = User.objects.create_user("owner"), User.objects.create_user("leaver")

    def filled_by(author: User) -> Group:
        group = create_group(owner, name="Large", join_rule="open")
        shape = {"group": group, "author": author, "title": "A thread", "replies": POSTS_PER_THREAD - 1}
        for thread in Thread.objects.bulk_create(Thread(**shape) for _ in range(posts // POSTS_PER_THREAD)):
            post = {"thread": thread, "author": author, "text": "Some ordinary words. " * 20}
            Post.objects.bulk_create(Post(number=number, **post) for number in range(POSTS_PER_THREAD))
        return group

    filled_by(leaver)
    large = filled_by(owner)
    add_missing()
    watchers = User.objects.bulk_create(User(username=f"watcher{number}") for number in range(WATCHERS))
    Membership.objects.bulk_create(Membership(user=user, group=large) for user in watchers)
    Watch.objects.bulk_create(Watch(user=user, group=large) for user in watchers)

    untidy, now = create_group(owner, name="Untidy"), timezone.now()
    trashed = (Page(group=untidy, title=number, slug=number, trashed=now) for number in map(str, range(posts // 10)))
    for page in Page.with_trash.bulk_create(trashed):
        Revision.objects.bulk_create(Revision(page=page, number=number, text="Words. " * 500) for number in range(10))
        Resource.with_trash.bulk_create(Resource(page=page, name=f"{number}.txt") for number in range(10))

    def to_the_end(action: Callable[[], Any]) -> Callable[[], Any]:
        return lambda: (action(), departures.run(Progress()))

    return {
        f"A thread for {WATCHERS:,} watchers": lambda: start_thread(owner, large, title="News", text="News"),
        f"Deleting their group of {posts:,} posts": to_the_end(lambda: delete_group(owner, large)),
        f"Emptying a trash of {posts:,} revisions and files": to_the_end(lambda: purging.empty_trash(owner, untidy)),
        f"Erasing an account's {posts:,} posts": to_the_end(
            lambda: departures.delete_account(leaver, erase_posts=True)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=10_000)
    posts = parser.parse_args().posts
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="wiki.site.settings", WAYPOST_DATA=folder, WAYPOST_OFFLINE="1")
        django.setup()
        call_command("migrate", verbosity=0)
        worst = 0.0
        for name, write in writes(posts).items():
            started = time.monotonic()
            held = longest_transaction(write)
            print(f"{name}: {time.monotonic() - started:.1f} s in all, {held:.2f} s at most in one write", flush=True)
            worst = max(worst, held)
    sys.exit(worst > LONGEST_SECONDS)


if __name__ == "__main__":
    main()
