import io
import json
import zipfile

from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from wiki.models import Post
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
