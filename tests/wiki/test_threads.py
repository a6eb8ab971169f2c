from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobrunner import runs
from wiki import signals
from wiki.groups import actions as groups
from wiki.models import Notification, Post, Thread
from wiki.pages import actions as pages
from wiki.pages.actions import create_page
from wiki.threads import actions, moderation


@pytest.fixture
def thread(cast):
    return actions.start_thread(cast.member, cast.group, title="Best noir?", text="Opening words")


def test_a_banned_member_cannot_comment_in_an_open_group(cast, thread):
    groups.update_group(cast.owner, cast.group, join_rule="open")
    with pytest.raises(PermissionDenied):
        actions.comment(cast.banned, thread, text="Back again")


def test_an_owner_deletes_a_first_post_and_its_replies_stay(cast, as_, thread):
    actions.comment(cast.owner, thread, text="A reply")
    html = as_(cast.owner).post(f"/t/{thread.pk}/0/delete/", follow=True).text
    assert "A reply" in html and "Opening words" not in html
    assert "deleted the post" in as_(cast.owner).get("/g/film-club/moderation/").text


def test_deleting_the_only_post_deletes_the_thread_and_its_files(cast, django_capture_on_commit_callbacks):
    thread = actions.start_thread(cast.member, cast.group, title="Hi", text="Hi", files=[ContentFile(b"x", "a.txt")])
    file = thread.posts.get().attachments.get().file
    assert file.read_bytes() == b"x"
    with django_capture_on_commit_callbacks(execute=True):
        actions.delete_post(cast.member, thread.posts.get())
    assert not Thread.objects.exists() and not file.exists()


def test_an_author_edits_within_the_groups_window_and_keeps_their_text_after_it(cast, as_, thread):
    client, url = as_(cast.member), f"/t/{thread.pk}/0/edit/"
    assert "Better words" in client.post(url, {"title": "Noir", "text": "Better words"}, follow=True).text
    groups.update_group(cast.owner, cast.group, edit_window=timedelta(0))
    assert "Late words" in client.post(url, {"title": "Noir", "text": "Late words"}).text
    assert thread.posts.get().text == "Better words"


def test_a_reply_to_a_thread_just_locked_is_refused_but_not_lost(cast, as_, thread):
    moderation.lock(cast.owner, thread, on=True)
    response = as_(cast.member).post(f"/t/{thread.pk}/comment/", {"text": "My long reply"})
    assert response.status_code == 403 and "My long reply" in response.text


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(["owner", "member"]), st.sampled_from([-1, 0, 1])), min_size=1))
def test_a_score_is_the_sum_of_each_persons_last_vote(cast, votes):
    groups.update_group(cast.owner, cast.group, voting="up_and_down")
    post = actions.start_thread(cast.member, cast.group, title="Hi", text="Hi").posts.get()
    for name, value in votes:
        actions.vote(getattr(cast, name), post, value)
    assert Post.objects.get(pk=post.pk).score == sum(dict(votes).values())


def test_down_votes_need_the_groups_leave(cast, as_, thread):
    assert as_(cast.member).post(f"/t/{thread.pk}/0/vote/", {"value": -1}).status_code == 403


def test_unread_marks_lead_to_the_first_new_post(cast, as_, thread):
    client = as_(cast.member)
    for _ in range(32):
        actions.comment(cast.owner, thread, text="More")
    client.get(f"/t/{thread.pk}/")
    assert "3 new" in client.get("/g/film-club/").text
    assert client.get(f"/t/{thread.pk}/unread/").url == f"/t/{thread.pk}/?page=2#post-30"


def test_a_lifetime_ends_new_posts_only(cast, as_, thread, monkeypatch):
    groups.update_group(cast.owner, cast.group, post_lifetime=timedelta(hours=1))
    earlier = timezone.now() - timedelta(minutes=61)
    with monkeypatch.context() as then:
        then.setattr(timezone, "now", lambda: earlier)
        actions.comment(cast.member, thread, text="Fleeting reply")
        brief = actions.start_thread(cast.member, cast.group, title="Fleeting", text="Fleeting")
    client = as_(cast.member)
    assert client.get(brief.get_absolute_url()).status_code == 404
    assert "Fleeting" not in client.get(thread.get_absolute_url()).text + client.get("/g/film-club/").text
    runs.perform(runs.enqueue("expiry"))
    assert list(Post.objects.order_by("pk").values_list("text", flat=True)) == ["Opening words", ""]


def test_a_pages_first_comment_opens_its_discussion(cast, as_):
    url = create_page(cast.owner, cast.group, title="Rules").get_absolute_url() + "discussion/"
    for text in ("First", "Second"):
        as_(cast.member).post(url, {"text": text})
    assert as_(cast.member).get(url).url == Thread.objects.get(replies=1).get_absolute_url()


def test_posting_too_fast_is_refused_and_keeps_the_text(cast, as_, thread, settings):
    settings.WAYPOST_RATES = {"post": 1}
    html = as_(cast.member).post(f"/t/{thread.pk}/comment/", {"text": "One more"}).text
    assert "Try again in" in html and "One more" in html


def test_a_discussion_stops_naming_a_deleted_opener(cast, as_):
    page = pages.create_page(cast.owner, cast.group, title="Plans")
    first = actions.discuss_page(cast.member, page, text="First")
    actions.comment(cast.owner, first.thread, text="Second")
    actions.delete_post(cast.member, first)
    response = as_(cast.owner).get(first.thread.get_absolute_url())
    assert page.get_absolute_url() in response.text
    assert response.context["thread"].author is None


def test_a_post_of_an_impossibly_large_thread_is_not_found(cast, as_):
    assert as_(cast.member).get(f"/t/{10**30}/0/edit/").status_code == 404


def test_writers_and_readers_are_told_how_long_a_post_lasts(cast, as_, thread):
    groups.update_group(cast.owner, cast.group, post_lifetime=timedelta(days=1))
    actions.comment(cast.owner, thread, text="Fleeting")
    shown, starting = (as_(cast.member).get(url).text for url in (f"/t/{thread.pk}/", "/g/film-club/threads/new/"))
    assert shown.count("23\xa0hours left") == 1
    assert all("a post is deleted after 1\xa0day." in html for html in (shown, starting))


def test_a_deleted_reply_is_not_new(cast, as_):
    thread = actions.start_thread(cast.member, cast.group, title="Hi", text="Hi")
    client = as_(cast.member)
    client.get(thread.get_absolute_url())
    actions.delete_post(cast.owner, actions.comment(cast.owner, thread, text="Oops"))
    actions.comment(cast.owner, thread, text="Hello")
    assert "1 new" in client.get("/g/film-club/").text and client.get(f"/t/{thread.pk}/unread/").url.endswith("#post-2")


def test_a_thread_opens_although_its_view_cannot_be_logged(cast, as_, monkeypatch):
    thread = actions.start_thread(cast.member, cast.group, title="Hi", text="Still here")
    locked = Mock(side_effect=OperationalError("database is locked"))
    monkeypatch.setattr(signals.interacted, "send", locked)
    monkeypatch.setattr(signals.thread_read, "send", locked)
    assert "Still here" in as_(cast.owner).get(thread.get_absolute_url()).text and locked.call_count == 2


def test_moving_on_in_reading_leaves_replies_and_mentions_unread(cast, as_):
    thread = actions.start_thread(cast.owner, cast.group, title="Hi", text="Hi")
    actions.comment(cast.owner, thread, text="@member look")
    client = as_(cast.member)
    client.post(reverse("media_jobs:reading_mark", args=[thread.pk]))
    assert "1 new" in client.get("/g/film-club/").text and Notification.objects.get(verb="mentioned").unread
