import socket
from datetime import timedelta
from html import escape

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from media_jobs import outbound
from media_jobs.feeds import job, opml
from media_jobs.feeds.conversion import to_markdown
from media_jobs.models import Feed
from wiki import markup
from wiki.groups.actions import create_group
from wiki.models import Group, Membership, Thread
from wiki.threads.actions import comment, start_thread

ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Notes</title>
<entry><id>urn:1</id><title>a &lt;b&gt; c</title>
<link href="/one"/><updated>2020-05-01T10:00:00Z</updated><content type="html">{}</content></entry></feed>"""


def rss(*numbers, prefix="id"):
    items = (
        f"<item><guid isPermaLink='false'>{prefix}{n}</guid><title>Story {n}</title><link>/{n}</link></item>"
        for n in numbers
    )
    return f'<rss version="2.0"><channel><title>News</title>{"".join(items)}</channel></rss>'


@pytest.fixture
def follow(cast, stand_in):
    def serve(path, body, **answer):
        stand_in.answer(path, body, **answer)
        return Feed.objects.get_or_create(group=cast.group, url=stand_in.url + path, allow_private_address=True)[0]

    return serve


def titles_after_job():
    Feed.objects.update(next_check=timezone.now())
    call_command("update_feeds")
    return sorted(Thread.objects.values_list("title", flat=True))


def test_an_entry_becomes_one_thread_however_often_it_comes(follow):
    follow("/a", rss(2, 1, 1))
    assert titles_after_job() == ["Story 1", "Story 2"]
    Thread.objects.get(title="Story 1").delete()
    follow("/a", rss(3, 2, 1).replace("Story 2", "Story 2, corrected"))
    follow("/b", rss(3, 1, prefix="other"))
    assert titles_after_job() == ["Story 2", "Story 3"]


def test_requests_are_conditional(follow, stand_in):
    follow("/a", rss(1), headers={"ETag": '"v1"', "Last-Modified": "Fri, 01 May 2020 10:00:00 GMT"})
    titles_after_job()
    follow("/a", "", status=304)
    assert titles_after_job() == ["Story 1"] and not Feed.objects.get().error
    assert stand_in.last_headers["If-None-Match"] == '"v1"' and "2020" in stand_in.last_headers["If-Modified-Since"]


def test_an_entry_is_sanitised_and_its_words_stay_words(cast, as_, follow, stand_in):
    body = '<p onclick="x()"><b>Bold</b> [[Page]] $1$ @member<script>x()</script><img src="/t.gif">'
    follow("/a", ATOM.format(escape(f'{body} <a href="javascript:x()">no</a> <a href="/more">yes</a>')))
    assert titles_after_job() == ["a <b> c"]
    prose = html.fromstring(as_(cast.member).get("/reading/").text).find_class("prose")[0]
    assert prose.text_content().split() == ["Bold", "[[Page]]", "$1$", "@member", "no", "yes", "Notes"]
    assert prose.xpath(".//@href | .//@src") == [f"{stand_in.url}/more", f"{stand_in.url}/one"]
    assert Thread.objects.get().created.year == 2020


@given(st.text("ab1 .-+*_[]()<>&#$@{}|~=`\\!"))
def test_any_words_survive_the_way_through_markdown(words):
    text = to_markdown(f"<p>{escape(words)}</p>")
    assert html.fromstring(f"<div>{markup.render(text)}</div>").text_content().split() == words.split()


def test_a_site_leads_to_its_feed(follow, stand_in):
    stand_in.answer("/rss", rss(1))
    follow("/", '<html><head><link rel="alternate" type="application/rss+xml" href="/rss"></head></html>')
    assert titles_after_job() == ["Story 1"]


def test_bad_feeds_are_reported_on_their_group_and_hold_up_no_other(cast, as_, follow, monkeypatch):
    monkeypatch.setattr(outbound, "DEADLINE_SECONDS", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        slow = Feed.objects.create(group=cast.group, url=url, allow_private_address=True)
        follow("/dead", "", status=410)
        follow("/huge", b" " * (outbound.LARGEST_RESPONSE + 1))
        follow("/malformed", '<rss version="2.0"><channel><tit')
        good = follow("/good", rss(1))
        assert titles_after_job() == ["Story 1"]
    assert Feed.objects.get(pk=good.pk).checked < Feed.objects.get(pk=slow.pk).checked
    member = as_(cast.member)
    assert "4 feeds of this group cannot be read" in member.get("/g/film-club/").text
    assert all(why in member.get("/g/film-club/feeds/").text for why in ("410", "8 MB", "not a readable", "Timeout"))


def test_only_an_admin_may_follow_a_private_address(cast, as_, stand_in):
    as_(cast.owner).post("/g/film-club/feeds/", {"url": f"{stand_in.url}/a", "allow_private_address": "on"})
    assert titles_after_job() == [] and "private network" in Feed.objects.get().error and not stand_in.requests
    assert as_(cast.member).post("/g/film-club/feeds/", {"url": f"{stand_in.url}/b"}).status_code == 403


OPML = """<opml version="1.0"><body><outline text="Café"><outline text="A" xmlUrl="http://127.0.0.1:9/a?x=1&y=2"/>
</outline><outline title="B" xmlurl="feed://127.0.0.1:9/b"/><outline xmlUrl="file:///etc/hostname"/></body></opml>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_opml_goes_in_once_and_comes_out_again(cast, as_, encoding):
    client = as_(cast.outsider)
    for _ in range(2):
        page = client.post("/feeds/", {"file": ContentFile(OPML.encode(encoding), "a.opml")}, follow=True)
    assert "Added 0 feeds" in page.text and "not web addresses: file:" in page.text
    assert opml.read(client.get("/feeds/export/").content) == [
        ("Café", "A", "http://127.0.0.1:9/a?x=1&y=2"),
        ("My feeds", "B", "http://127.0.0.1:9/b"),
    ]
    assert not Group.objects.public().exists()


def test_reading_lists_what_is_unread_and_takes_likes(cast, as_):
    thread, client = start_thread(cast.owner, cast.group, title="Tonight", text="At eight."), as_(cast.member)
    assert "At eight." in client.get("/reading/").text
    client.post(f"/reading/{thread.pk}/", {"like": "1"})
    assert thread.posts.get().score == 1 and "Tonight" not in client.get("/reading/").text
    comment(cast.owner, thread, text="Nine.")
    assert "1 new" in client.get("/reading/").text


def test_reading_goes_on_from_the_last_item_and_marks_only_what_had_arrived(cast, as_, follow):
    follow("/a", rss(*range(25)))
    titles_after_job()
    client = as_(cast.member)
    first = client.get("/reading/").context
    client.post(f"/reading/{first['items'][0]['thread'].pk}/")
    assert len(client.get(f"/reading/?after={first['after']}").context["items"]) == 5
    late = start_thread(cast.owner, cast.group, title="Late", text="News.")
    client.post("/reading/all/", {"newest": first["newest"]})
    assert [item["thread"] for item in client.get("/reading/").context["items"]] == [late]


def test_an_entry_may_be_shared_and_a_private_thread_may_not(cast, as_, follow, stand_in):
    follow("/a", rss(1))
    titles_after_job()
    friends, client = create_group(cast.member, name="Friends"), as_(cast.member)
    client.post(f"/reading/{Thread.objects.get().pk}/share/", {"group": friends.pk, "note": "Look."})
    assert friends.threads.get().posts.get().text == f"Look.\n\n<{stand_in.url}/1>"
    private = start_thread(cast.owner, cast.group, title="Ours", text="Only.")
    assert client.post(f"/reading/{private.pk}/share/", {"group": friends.pk}).status_code == 403


@pytest.mark.parametrize(("status", "reused"), [("active", False), ("invited", False), ("banned", True)])
def test_opml_goes_only_into_a_group_with_nobody_else(cast, as_, status, reused):
    group = create_group(cast.outsider, name="Café")
    Membership.objects.create(group=group, user=cast.member, status=status)
    as_(cast.outsider).post("/feeds/", {"file": ContentFile(OPML.encode(), "a.opml")})
    assert (Feed.objects.get(title="A").group == group) == reused


def test_opml_folders_keep_their_paths_and_entities_are_read():
    news = '<outline text="News"><outline text="Caf&eacute;&nbsp;&lt;&x;" xmlUrl="http://a/?b&copy=1"/></outline>'
    content = f'<opml><body><outline text="Work">{news}</outline><outline text="Home">{news}</outline></body></opml>'
    assert opml.read(content.encode()) == [
        (f"{place} / News", "Café <&x;", "http://a/?b&copy=1") for place in ("Work", "Home")
    ]


@pytest.mark.parametrize("everything", [True, False])
def test_marking_as_read_spares_a_reply_that_came_later(cast, as_, everything):
    thread, client = start_thread(cast.owner, cast.group, title="Tonight", text="At eight."), as_(cast.member)
    comment(cast.owner, thread, text="Nine.")
    forms = html.fromstring(client.get("/reading/").text).xpath("//form[starts-with(@action, '/reading/')]")
    form = forms[0 if everything else 1]
    comment(cast.owner, thread, text="Ten.")
    client.post(form.action, {field.get("name"): field.get("value") for field in form.xpath(".//*[@value]")})
    assert "1 new" in client.get("/reading/").text


def test_ones_own_thread_is_unread_only_once_it_is_answered(cast, as_):
    thread, client = start_thread(cast.owner, cast.group, title="Tonight", text="At eight."), as_(cast.owner)
    assert not client.get("/reading/").context["items"]
    comment(cast.member, thread, text="Nine.")
    assert client.get("/reading/").context["items"]


def test_check_now_says_when_it_is_too_soon(cast, as_, follow):
    feed = follow("/a", rss(1))
    Feed.objects.update(checked=timezone.now() + timedelta(days=1))
    assert "less than a minute ago" in as_(cast.owner).post(f"/feeds/{feed.pk}/", follow=True).text


def test_a_feed_that_is_unfollowed_during_its_fetch_adds_nothing(follow, monkeypatch, caplog):
    def unfollow_first(futures):
        Feed.objects.all().delete()
        return list(futures)

    follow("/a", rss(1))
    monkeypatch.setattr(job, "as_completed", unfollow_first)
    assert titles_after_job() == [] and "Could not read" not in caplog.text
