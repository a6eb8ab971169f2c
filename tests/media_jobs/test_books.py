"""The reader, and the OPDS catalogue."""

import base64

import feedparser
import pytest
from django.test import Client

from jobrunner.runs import Progress
from media_jobs.library import job
from media_jobs.thumbnails import job as thumbnails
from tests.support.media import cbz, epub
from wiki.models import Token

HOSTILE = """<p onclick="x()" style="background: url(http://127.0.0.1:9/)">Text<script>alert(1)</script></p>
    <img src="http://127.0.0.1:9/pixel.png"/><img src="//127.0.0.1:9/p.png"/><iframe src="two.xhtml"></iframe>
    <link rel="stylesheet" href="http://127.0.0.1:9/a.css"/><a href="javascript:x()">Run</a>
    <a href="http://127.0.0.1:9/">Out</a><a href="part%20two.xhtml#top">On</a><p id="place"/>
    <svg xmlns:xlink="http://www.w3.org/1999/xlink"><image xlink:href="../art/front.png"/></svg>"""


@pytest.fixture
def reader(cast, as_):
    return as_(cast.member)


def test_a_chapter_loads_nothing_from_outside_its_book(library, reader):
    book = library.add("b.epub", epub("Tides", first=HOSTILE))
    html = reader.get(f"/r/{book.pk}/read/").context["html"]
    assert not [word for word in ("127.0.0.1", "script", "onclick", "style", "iframe", 'id="place"') if word in html]
    assert '<a href="?at=1#book-top">On</a>' in html and "?name=OPS%2Fart%2Ffront.png" in html
    assert reader.get(f"/r/{book.pk}/read/picture/?name=OPS/art/front.png")["Content-Type"] == "image/png"
    assert reader.get(f"/r/{book.pk}/read/picture/?name=OPS/text/one.xhtml").status_code == 404


def test_a_book_has_contents_and_opens_where_it_was_left(library, reader):
    book = library.add("b.epub", epub("Tides"))
    reader.post(f"/r/{book.pk}/progress/", {"position": 1.5, "share": 0.5})
    section = reader.get(f"/r/{book.pk}/read/").context["section"]
    assert "shore came nearer" in section.html
    assert [(heading.title, heading.section) for heading in section.contents] == [("Leaving", 0), ("Landfall", 1)]


def test_a_comics_pages_are_in_order_of_number(library, reader):
    comic = library.add("c.cbz", cbz())
    assert reader.get(f"/r/{comic.pk}/read/").context["section"].pictures == ("2.webp", "10.webp")
    assert reader.get(f"/r/{comic.pk}/read/?at=99").context["section"].pictures == ("10.webp",)


def test_a_book_that_cannot_be_opened_says_why(library, reader):
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="OPS/text/one.xhtml"/></encryption>'}
    assert "DRM" in reader.get(f"/r/{library.add('a.epub', epub('Tides', **lock)).pk}/read/").text
    assert "damaged" in reader.get(f"/r/{library.add('b.epub', b'junk').pk}/read/").text


@pytest.mark.parametrize(("name", "words"), [("moby-dick", "Call me Ishmael"), ("wasteland", "cruellest month")])
def test_real_books_are_read(library, reader, shared, name, words):
    book = library.add("b.epub", (shared / f"data/exports/{name}.epub").read_bytes())
    contents = reader.get(f"/r/{book.pk}/read/").context["section"].contents
    first = next(heading for heading in contents if heading.title.startswith(("Chapter 1.", "I. ")))
    assert words in reader.get(f"/r/{book.pk}/read/?at={first.section}").text


@pytest.mark.parametrize("way", ["address", "password"])
def test_an_app_browses_searches_and_downloads_with_a_feed_token(library, cast, way):
    content = epub("Tides &amp; Tolls")
    library.add("b.epub", content)
    film = library.add("Heat.mkv")
    job.run(Progress())
    thumbnails.run(Progress())
    secret = Token.issue(cast.member, "Reader", "feeds")
    basic = {"Authorization": "Basic " + base64.b64encode(f"any:{secret}".encode()).decode()}
    app, query = (Client(), f"?token={secret}") if way == "address" else (Client(headers=basic), "")

    def fetch(url):
        feed = feedparser.parse(app.get(url).content)
        assert not feed.bozo
        return feed

    def follow(feed, title):
        return fetch(next(entry for entry in feed.entries if entry.title == title).links[0].href)

    start = fetch(f"/opds/{query}")
    [book] = follow(follow(start, "By creator"), "Ada Quill").entries
    links = {link.rel: link.href for link in book.links}
    assert (book.title, book.author) == ("Tides & Tolls", "Ada Quill")
    assert b"".join(app.get(links["http://opds-spec.org/acquisition"])) == content
    assert app.get(links["http://opds-spec.org/image"]).content.startswith(b"\xff\xd8")
    description = app.get(next(link.href for link in start.feed.links if link.rel == "search")).text
    template = description.split('template="')[1].split('"')[0].replace("&amp;", "&")
    assert [len(fetch(template.format(searchTerms=word)).entries) for word in ("quill", "heat")] == [1, 0]
    assert app.get(f"/opds/file/{film.pk}/x{query}").status_code == 404


def test_an_app_without_a_feed_token_is_asked_for_one(cast):
    for query in ("", "?token=wrong", f"?token={Token.issue(cast.member, 'API', 'write')}"):
        assert Client().get(f"/opds/{query}")["WWW-Authenticate"].startswith("Basic")
