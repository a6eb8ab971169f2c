"""No page makes more queries because there is more on it."""

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from wiki.groups import actions as groups
from wiki.messaging.actions import send
from wiki.models import Token
from wiki.notifications.actions import watch
from wiki.pages.actions import create_page, edit_page
from wiki.resources.actions import upload
from wiki.threads.actions import comment, start_thread
from wiki.threads.moderation import report

PATHS = """/ /groups/ /g/film-club/ /g/film-club/members/ /g/film-club/moderation/ /g/film-club/pages/ /t/{thread}/
    /g/film-club/p/films/ /g/film-club/p/films/?view=detail /g/film-club/p/films/history/ /search/?q=noir
    /search/suggestions/?q=no /notifications/ /notifications/settings/ /messages/ /messages/with/member/ /changes.atom
    /g/film-club/threads.atom /t/{thread}/posts.atom /api/groups /api/groups/film-club/threads
    /api/groups/film-club/pages /api/threads/{thread}/posts /api/pages/{page}/resources /api/pages/{page}/revisions
    /api/search?q=noir /discover/ /g/film-club/insights/"""


@pytest.fixture
def grow(cast):
    cast.thread = start_thread(cast.owner, cast.group, title="Noir", text="Noir")
    cast.page = create_page(cast.owner, cast.group, title="Films", kind="media_list")

    def grow(numbers):
        for number in numbers:
            person, name = User.objects.create_user(f"person{number}"), f"Noir {number}"
            groups.create_group(person, name=name, join_rule="open")
            groups.admit(cast.owner, cast.group, person)
            groups.join(person, cast.group)
            watch(cast.owner, start_thread(person, cast.group, title=name, text="@owner"), on=True)
            watch(cast.owner, create_page(person, cast.group, title=name), on=True)
            post = comment(person, cast.thread, text=name, files=[ContentFile(b"x", "a.txt")])
            report(cast.member, post, reason="Off topic")
            cast.page = edit_page(person, cast.page, text=name, base=cast.page.revision)
            upload(person, cast.page, "", ContentFile(b"x", f"{name}.bin"))
            for sender in (person, cast.member):
                send(sender, cast.owner, f"http://testserver/t/{post.thread_id}/")

    return grow


def test_query_counts_do_not_grow_with_the_data(cast, as_, grow):
    client, token = as_(cast.owner), {"Authorization": f"Bearer {Token.issue(cast.owner, 'Test', 'read')}"}

    def count(path):
        for _warm in range(2):
            with CaptureQueriesContext(connection) as queries:
                assert (
                    client.get(path.format(thread=cast.thread.pk, page=cast.page.pk), headers=token).status_code == 200
                )
        return len(queries)

    grow(range(5))
    few = {path: count(path) for path in PATHS.split()}
    grow(range(5, 12))
    assert {path: now for path, before in few.items() if (now := count(path)) > before} == {}
