"""Two people act at the same moment. Either may be refused, but neither gets an error from the database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from threading import Barrier
from unittest.mock import patch

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection, connections
from django.http import Http404

from wiki.groups import actions as groups
from wiki.groups import invitations
from wiki.home import purging
from wiki.models import Group, Invitation, Page, Post
from wiki.pages import actions as pages
from wiki.pages.links import current_html
from wiki.threads import actions as threads
from wiki.threads import moving

ROUNDS = 4


@pytest.fixture(autouse=True)
def _database_for_threads(transactional_db, tmp_path):
    """SQLite makes writers wait for each other only in a file, so these tests use a copy of the one in memory."""
    if connection.vendor != "sqlite":
        yield
        return
    in_memory = connections["default"]
    in_memory.ensure_connection()
    with closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as copy:
        in_memory.connection.backup(copy)
    with patch.dict(in_memory.settings_dict, NAME=tmp_path / "copy.sqlite3"):
        connections["default"] = connections.create_connection("default")
        yield
        connection.close()
        connections["default"] = in_memory


def at_once(*acts):
    start = Barrier(len(acts))

    def perform(act):
        start.wait()
        try:
            with suppress(Http404, PermissionDenied, ValidationError):
                act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        list(pool.map(perform, acts))


def link_while_the_page_is_created(cast, n):
    page = pages.create_page(cast.owner, cast.group, title=f"Index {n}", text=f"[[New {n}]]")
    at_once(
        lambda: pages.edit_page(cast.owner, page, text=f"See [[New {n}]]", base=1),
        lambda: pages.create_page(cast.member, cast.group, title=f"New {n}"),
    )
    assert f'See <a href="/g/film-club/p/new-{n}/"' in current_html(Page.objects.get(pk=page.pk))


def rename_two_linked_pages(cast, n):
    one = pages.create_page(cast.owner, cast.group, title=f"A{n}", text=f"[[B{n}]]")
    other = pages.create_page(cast.owner, cast.group, title=f"B{n}", text=f"[[A{n}]]")
    at_once(lambda: pages.rename_page(cast.owner, one, f"C{n}"), lambda: pages.rename_page(cast.member, other, f"D{n}"))
    assert f"/p/d{n}/" in current_html(Page.objects.get(title=f"C{n}"))


def restore_while_the_trash_is_emptied(cast, n):
    page, restored = pages.create_page(cast.owner, cast.group, title=f"Old {n}"), []
    pages.trash_page(cast.owner, page)
    at_once(
        lambda: restored.append(pages.restore_page(cast.member, page)),
        lambda: purging.empty_trash(cast.owner, cast.group),
    )
    assert list(Page.with_trash.filter(pk=page.pk)) == restored


def found_two_groups_of_one_name(cast, n):
    at_once(
        lambda: groups.create_group(cast.owner, name=f"Chess {n}", join_rule="open"),
        lambda: groups.create_group(cast.member, name=f"Chess {n}", join_rule="open"),
    )
    assert Group.objects.filter(name=f"Chess {n}").count() == 2


def reply_and_vote_while_the_only_post_is_deleted(cast, n):
    thread, replies = threads.start_thread(cast.owner, cast.group, title="Hi", text="Hi"), []
    post = thread.posts.get()
    at_once(
        lambda: threads.delete_post(cast.owner, post),
        lambda: replies.append(threads.comment(cast.member, thread, text="Me too")),
        lambda: threads.vote(cast.member, post, 1),
    )
    assert list(Post.objects.filter(thread=thread.pk, deleted=False)) == replies


def merge_two_threads_into_each_other_during_a_reply(cast, n):
    other = groups.create_group(cast.owner, name=f"Other {n}")
    one, two = (threads.start_thread(cast.owner, group, title="Hi", text=f"Merge {n}") for group in (cast.group, other))
    replies = []
    at_once(
        lambda: moving.merge(cast.owner, one, two, shown=None),
        lambda: moving.merge(cast.owner, two, one, shown=None),
        lambda: replies.append(threads.comment(cast.owner, one, text=f"Merge {n}")),
    )
    posts = Post.objects.filter(text=f"Merge {n}").order_by("number")
    assert [(post.thread, post.number) for post in posts] == [(posts[0].thread, at) for at in range(2 + len(replies))]


def take_the_last_use_of_an_invitation(cast, n):
    group = groups.create_group(cast.owner, name=f"Invited {n}")
    invitation = Invitation.objects.with_token(invitations.invite(cast.owner, groups=[group])).get()
    at_once(*(partial(invitations.accept, person, invitation) for person in (cast.member, cast.outsider)))
    assert group.memberships.count() == 2


@pytest.mark.parametrize(
    "race",
    [
        link_while_the_page_is_created,
        rename_two_linked_pages,
        restore_while_the_trash_is_emptied,
        found_two_groups_of_one_name,
        reply_and_vote_while_the_only_post_is_deleted,
        merge_two_threads_into_each_other_during_a_reply,
        take_the_last_use_of_an_invitation,
    ],
)
def test_race(cast, race):
    for number in range(ROUNDS):
        race(cast, number)
