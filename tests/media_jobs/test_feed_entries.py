"""What becomes of the entries that publishers really write."""

from datetime import UTC, datetime
from html import escape

import pytest
from django.core.management import call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from media_jobs.feeds.conversion import to_markdown
from media_jobs.models import Feed
from wiki import markup
from wiki.models import Post, Thread

RSS = """<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:media="http://search.yahoo.com/mrss/">
<channel><title>News</title>{}</channel></rss>"""
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry>{}</entry></feed>'
LINK = "http://localhost/2020/post/"


def item(title="Title", text="Text", day=None, guid=None, link=LINK, more=""):
    more += f"<pubDate>{day} May 2020 10:00:00 GMT</pubDate>" if day else ""
    more += f"<guid>{guid}</guid>" if guid else ""
    text = f"<description>{escape(text)}</description>" if text else ""
    return f"<item><title>{title}</title><link>{link}</link>{text}{more}</item>"


@pytest.fixture
def publish(cast, stand_in):
    """Serves a feed, checks it, and returns the number of threads."""

    def publish(*items, frame=RSS, path="/feed", moved_to=None):
        if moved_to:
            stand_in.answer(path, status=301, headers={"Location": moved_to})
        stand_in.answer(moved_to or path, frame.format("".join(items)))
        Feed.objects.get_or_create(group=cast.group, url=stand_in.url + path, allow_private_address=True)
        Feed.objects.update(next_check=timezone.now())
        call_command("update_feeds")
        assert not Feed.objects.exclude(error="").exists()
        return Thread.objects.count()

    return publish


def shown(text):
    return html.fromstring(f"<div>{markup.render(text)}</div>")


def words(element):
    return " ".join(element.text_content().split())


@pytest.mark.parametrize(
    "numbered",
    [
        lambda n: item(text=f"Incident {n}", day=n),
        lambda n: item(day=n),
        lambda n: item(guid=f"q{n}"),
        lambda n: item(text=f"Quote {n}"),
        lambda n: item(title=f"Change {n}", day=1),
        lambda n: item(title=f"Change {n}", text=""),
    ],
)
def test_entries_that_look_alike_each_come_once(publish, numbered):
    for _ in range(2):
        assert publish(*map(numbered, (3, 2, 1))) == 3
    assert publish(*map(numbered, (4, 3, 2))) == 4


@pytest.mark.parametrize(
    "versions",
    [
        [item("Teh", day=1), item("The", day=1), item("A", "More", day=1)],
        [item("Teh"), item("The"), item("The", "More")],
        [item(day=1), item(day=2)],
        [item(day=1, guid="old"), item(day=1, guid="new"), item("Fixed", day=2, guid="new")],
    ],
)
def test_an_edited_entry_does_not_come_again(publish, versions):
    assert [publish(version) for version in versions] == [1] * len(versions)


def test_an_entry_keeps_its_identity_wherever_the_feed_leads(publish):
    for number, address in enumerate([None, "/moved/feed?sig=1", "/moved/feed?sig=2"]):
        assert publish(f"<id>post-1</id><title>Version {number}</title>", frame=ATOM, moved_to=address) == 1


def test_an_entry_of_two_feeds_may_be_edited_in_either(publish):
    publish(item(day=1, guid="a"))
    assert [publish(item(title, day=1, guid="b"), path="/other") for title in ("Title", "Fixed")] == [1, 1]


CAPTION = (
    '<media:content url="/a.jpg"><media:description type="html">A long caption</media:description></media:content>'
)
ITUNES = "<itunes:summary>A long summary</itunes:summary>"


@pytest.mark.parametrize(
    ("frame", "entry"),
    [
        (RSS, item(text="Short", more=f"{ITUNES}<content:encoded>Right</content:encoded>")),
        (RSS, item(text="Right", more=CAPTION)),
        (RSS, item(text="", more=f"{CAPTION}<description>Right</description>")),
        (RSS, item(text="", more=CAPTION.replace("A long caption", "Right"))),
        (RSS, item(text="Right", more="<content:encoded></content:encoded>")),
        (RSS, item(text=f'<img src="data:image/png;base64,{"A" * 50_000}"><p>Right</p>')),
        (RSS, item(text=f"<style>{'a{}' * 20_000}</style><p>Right</p>")),
        (ATOM, '<title>T</title><summary>Right</summary><content src="/full" type="text/html"/>'),
    ],
    ids=range(8),
)
def test_an_entry_shows_its_own_text(publish, frame, entry):
    publish(entry, frame=frame)
    assert words(shown(Post.objects.get().text)) == "Right News"


def test_links_start_from_the_article_and_an_enclosure_is_kept(publish):
    text = '<a href="more.html">a</a> <a href="#note">b</a> <a href="http://[">c</a>'
    publish(item(text=text, more='<enclosure url="http://localhost/1.mp3" type="audio/mpeg"/>'))
    links = shown(Post.objects.get().text).xpath(".//@href")
    assert links == [f"{LINK}more.html", f"{LINK}#note", LINK, "http://localhost/1.mp3"]


def test_plain_text_keeps_its_lines_and_paragraphs(publish):
    publish(item(text="One\nTwo\n \n1 < 2"))
    page = shown(Post.objects.get().text)
    assert [words(p) for p in page.xpath("p")] == ["One Two", "1 < 2", "News"] and page.xpath("p[1]/br")


@pytest.mark.parametrize(
    ("source", "text", "path", "inside"),
    [
        ("<pre>a\n```\n[[b]]</pre><p>c</p>", "a ``` [[b]] c", "pre", "a ``` [[b]]"),
        ("<code>a<br><br>*b* [[c]]</code>", "a *b* [[c]]", "code", "a *b* [[c]]"),
        ("<table><tr><td><pre>a|\n*b*</pre></td></tr></table>", "a| *b*", "td", "a| *b*"),
        ("<table><tr><td>a<table><tr><td>b</td></tr></table></td></tr></table>", "a b", "td", "b"),
        ("<b>Note:</b>text", "Note:text", "strong", "Note:"),
        ("<em>「日本」</em>語", "「日本」語", "em", "「日本」"),
        ("10<sup>6</sup>", "106", "sup", "6"),
        ('<a href="/c"><h2>Card</h2><p>one</p></a>', "Card one", "a[@href='http://localhost/c']", "Card"),
        ('Read!<a href="/x">here </a>now', "Read!here now", "a", "here"),
    ],
)
def test_formatting_survives(source, text, path, inside):
    page = shown(to_markdown(source, LINK))
    assert words(page) == text and words(page.xpath(f".//{path}")[0]) == inside


WRAPPERS = ["{}", "<b>{}</b>", "<i>{}</i>", "<code>{}</code>", '<a href="/a">{}</a>', "<p>{}</p>", "<pre>{}</pre>"]


@given(st.lists(st.tuples(*[st.sampled_from(WRAPPERS)] * 2, st.text("a日 \n*_[]`!^<&\\")), max_size=4))
def test_any_words_survive_any_formatting(runs):
    source = "".join(outer.format(inner.format(escape(text))) for outer, inner, text in runs)
    assert "".join(shown(to_markdown(source, LINK)).text_content().split()) == "".join(
        "".join(text for *_, text in runs).split()
    )


def test_dates_are_read_as_they_are_written(publish):
    hours = {
        "Tue, 01 Dec 2020 10:00:00 CET": 9,
        "Tue, 01 Dec 2020 10:00:00 JST": 1,
        "Mon, 30 Nov 2020 10:00 PM EST": 3,
        "Di, 01 Dec 2020 10:00:00 GMT+2": 8,
        "Tue, 01 Dec 2020 10:00:00 +0100 (BST)": 9,
        "2020-12-01T10:00:00-02:00": 12,
        "01.12.2020 10:00": 10,
        "December 1, 2020": 0,
    }
    publish(*(item(date, more=f"<pubDate>{date}</pubDate>") for date in hours))
    expected = {date: datetime(2020, 12, 1, hour, tzinfo=UTC) for date, hour in hours.items()}
    assert dict(Thread.objects.values_list("title", "created")) == expected


def test_text_that_is_nested_very_deep_keeps_its_words():
    assert to_markdown("<sup>" * 2000 + "<p>a *b*") == r"a \*b\*"
