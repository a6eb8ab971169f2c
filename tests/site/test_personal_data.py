import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from jobrunner.runs import Progress
from wiki.core import batches
from wiki.groups import actions as groups
from wiki.groups.deletion import delete_group
from wiki.home import departures
from wiki.models import Group, Post
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import comment, start_thread, vote


def signed_in(client, name):
    client.post("/accounts/login/", {"login": name, "password": name})
    client.post("/accounts/reauthenticate/", {"password": name})
    return client


def test_a_member_downloads_their_own_posts_and_files(cast, as_):
    thread = start_thread(cast.owner, cast.group, title="Hi", text="Not theirs")
    comment(cast.member, thread, text="Theirs", files=[ContentFile(b"notes", "a.txt")])
    archive = zipfile.ZipFile(io.BytesIO(b"".join(as_(cast.member).post("/your-data/"))))
    assert [post["text"] for post in json.loads(archive.read("posts.json"))] == ["Theirs"]
    assert [archive.read(name) for name in archive.namelist() if name.endswith("a.txt")] == [b"notes"]


def test_deleting_an_account_can_take_its_posts(cast, client):
    comment(cast.member, start_thread(cast.owner, cast.group, title="Hi", text="Stays"), text="Goes")
    signed_in(client, "member").post("/accounts/delete/", {"username": "member", "erase_posts": "on"})
    assert not User.objects.filter(username="member").exists()
    assert list(Post.objects.exclude(text="").values_list("text", flat=True)) == ["Stays"]


def test_an_owner_must_first_hand_over_a_group_with_members(cast, client):
    assert "Hand over" in signed_in(client, "owner").post("/accounts/delete/", {"username": "owner"}).text


def test_the_download_has_ones_own_words_from_a_group_that_one_has_left(cast, as_):
    comment(cast.member, start_thread(cast.owner, cast.group, title="Private title", text="Hi"), text="Theirs")
    cast.group.memberships.filter(user=cast.member).delete()
    posts = zipfile.ZipFile(io.BytesIO(b"".join(as_(cast.member).post("/your-data/")))).read("posts.json")
    assert b"Theirs" in posts and b"Private title" not in posts


def test_a_deleted_account_takes_its_titles_and_votes(cast, client):
    thread = start_thread(cast.member, cast.group, title="My divorce", text="Goes")
    vote(cast.member, reply := comment(cast.owner, thread, text="Stays"), 1)
    signed_in(client, "member").post("/accounts/delete/", {"username": "member", "erase_posts": "on"})
    assert Post.objects.values_list("thread__title", "score").get(pk=reply.pk) == ("Deleted thread", 0)


@pytest.mark.parametrize("join_rule", ["open", "invitation"])
def test_a_group_with_former_members_words_outlives_its_owner(cast, join_rule):
    groups.update_group(cast.owner, cast.group, join_rule=join_rule)
    start_thread(cast.member, cast.group, title="Hi", text="Stays")
    start_thread(cast.owner, groups.create_group(cast.owner, name="Diary"), title="Mine", text="Goes")
    groups.leave(cast.member, cast.group)
    departures.delete_account(cast.owner, erase_posts=False)
    assert Post.objects.get().text == "Stays" and Group.objects.get().owner is None


def test_the_download_has_edits_and_uploads_from_a_group_that_one_has_left(cast, as_):
    page = create_page(cast.member, cast.group, title="Private title", text="My essay")
    upload(cast.member, page, "", ContentFile(b"notes", "a.txt"))
    rewritten = upload(cast.member, page, "", ContentFile(b"Later secrets", "b.txt"))
    page.resources.filter(pk=rewritten.pk).update(modified=rewritten.created + timedelta(days=1))
    groups.leave(cast.member, cast.group)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(as_(cast.member).post("/your-data/"))))
    assert b"My essay" in archive.read("page-edits.json") and archive.read(f"files/{page.pk}/a.txt") == b"notes"
    assert f"files/{page.pk}/b.txt" not in archive.namelist()


def test_a_long_deletion_closes_at_once_and_is_finished_by_the_job(cast, as_, monkeypatch):
    monkeypatch.setattr(batches, "REQUEST_SECONDS", 0)
    other = groups.create_group(cast.member, name="Chess", join_rule="open")
    for group in (cast.group, other):
        thread = start_thread(cast.member, group, title="Hi", text="Goes")
    delete_group(cast.member, other)
    departures.delete_account(cast.member, erase_posts=True)
    assert as_(cast.admin).get(thread.get_absolute_url()).status_code == 404
    assert not User.objects.get(username="member").is_active
    departures.run(Progress())
    assert not Post.objects.exists() and Group.objects.get() == cast.group
    assert not User.objects.filter(username="member").exists()
