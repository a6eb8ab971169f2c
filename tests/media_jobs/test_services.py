"""What the real services do, played by a stand-in."""

import json
import struct

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils import timezone

from media_jobs import outbound, pacing
from media_jobs.feeds.actions import follow
from media_jobs.matching.ids import ids_in
from media_jobs.matching.paths import read
from media_jobs.models import Lookup, Source
from media_jobs.sources import client
from media_jobs.sources.finder import Finder
from media_jobs.sources.presets import PRESETS
from tests.media_jobs.library import after_job, catalogue
from tests.wiki.test_videos import IPHONE, atom


def test_an_error_under_status_200_defers_and_is_not_kept(film, stand_in, monkeypatch):
    monkeypatch.setattr(client, "USUAL_PAUSE", 0)
    results = stand_in.answers["/find"]
    stand_in.answer("/find", json.dumps({"error": {"code": "cirrussearch-too-busy-error"}}))
    assert after_job(film)[0] == "deferred" and "too-busy" in Source.objects.get(name="Films").trouble
    stand_in.answers["/find"] = results
    assert after_job(film)[0] == "matched"


def test_the_job_waits_out_a_short_pause(film, stand_in, monkeypatch):
    results, pauses = stand_in.answers["/find"], []

    def sleep(seconds):
        if seconds > 10:
            pauses.append(seconds)
            stand_in.answers["/find"] = results

    stand_in.answer("/find", status=429, headers={"Retry-After": "20"})
    monkeypatch.setattr(pacing.time, "sleep", sleep)
    assert after_job(film)[0] == "matched" and 15 < pauses[0] <= 20


def test_a_search_too_short_for_the_source_is_no_refusal(library, stand_in):
    stand_in.answer("/find", status=422)
    assert after_job(library.add("It.mp4"))[0] == "not_found"


def test_prose_at_a_later_source_beats_bare_subjects(stand_in):
    bare = Source(**catalogue(stand_in) | {"info_xpaths": "Subjects | //h1"})
    finder = Finder([bare, Source(**catalogue(stand_in))], use_disk=False)
    finding = finder.find(read("Metropolis (1927).mp4"), list(finder.sites.values()))
    assert finding.choice.fields == {"Plot": ["The story of 1927."]}


@pytest.mark.parametrize(("host", "asked"), [("de", "de"), ("de.m", "de"), ("en", "en"), ("www", "en")])
def test_a_wikipedia_link_is_looked_up_in_its_own_language(host, asked):
    [site] = Finder(Source(**preset) for preset in PRESETS if preset["name"] == "Wikipedia").sites.values()
    [url] = site.id_urls(ids_in(f"https://{host}.wikipedia.org/wiki/Das_Boot_(Film)"))
    assert url.startswith(f"https://{asked}.wikipedia.org/") and url.endswith("titles=Das_Boot_%28Film%29")


@pytest.mark.parametrize(
    ("url", "sender", "contact"),
    [
        ("http://127.0.0.1:8000", "waypost@localhost", ""),
        ("http://nas.local", "Club <club@example.org>", "club@example.org"),
        ("https://example.org", "waypost@localhost", "https://example.org"),
    ],
)
def test_only_an_address_that_outsiders_can_reach_is_a_contact(settings, monkeypatch, url, sender, contact):
    monkeypatch.setattr(outbound.conf, "public_url", lambda: url)
    settings.DEFAULT_FROM_EMAIL = sender
    assert outbound.contact() == contact


def test_a_poster_that_failed_is_fetched_later(cast, as_, film, stand_in):
    poster = stand_in.answers["/poster.png"]
    stand_in.answer("/poster.png", status=500)
    assert after_job(film)[0] == "matched"
    stand_in.answers["/poster.png"] = poster
    Lookup.objects.exclude(poster_due=None).update(poster_due=timezone.now())
    after_job(film)
    film.refresh_from_db()
    assert film.poster and "The poster has its own owner" in as_(cast.member).get(film.get_absolute_url()).text


@pytest.mark.parametrize(
    ("name", "minutes", "tags", "state"),
    [
        ("Metropolis.mp4", 150, b"", "matched"),
        ("Metropolis.mp4", 4, b"", "unsure"),
        ("Metropolis (1927).mp4", 4, b"", "matched"),
        ("Metropolis (1927).mov", 150, IPHONE, "unsure"),
    ],
)
def test_a_home_video_gets_no_films_plot(library, name, minutes, tags, state):
    header = atom(b"mvhd", struct.pack(">12xII", 600, minutes * 60 * 600))
    assert after_job(library.add(name, atom(b"ftyp", b"qt  ") + atom(b"moov", header, tags)))[0] == state


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, 'src="data:image/webp;base64,'),
        ({"item_xpath": "//tr"}, "found nothing: Item XPath"),
        ({"creator_xpath": "//cite", "info_xpaths": "Plot | //p\nCast | //ul"}, "found nothing: Creator XPath, Cast"),
        ({"poster_xpath": "'/gone.png'"}, "gone.png: The site answered with status 404."),
        ({"detail_xpath": "'/gone'"}, "/gone with status 404."),
    ],
)
def test_a_sources_test_names_what_it_found_and_missed(cast, as_, stand_in, change, expected):
    form = catalogue(stand_in) | {"language": "en", "fetch_detail": "on", "test_values": "Metropolis.mp4", "test": ""}
    assert expected in " ".join(as_(cast.admin).post("/admin/sources/new/", form | change).text.split())


def test_check_sources_fails_for_a_source_that_describes_nothing(stand_in, tmp_path, capsys):
    (file := tmp_path / "sources.json").write_text(json.dumps(catalogue(stand_in) | {"test_values": "Metropolis.mp4"}))
    call_command("check_sources", sources=file)
    assert "Metropolis at" in capsys.readouterr().out
    stand_in.answer("/find", status=403)
    with pytest.raises(CommandError, match="failed: Films"):
        call_command("check_sources", sources=file)
    assert "status 403" in capsys.readouterr().out


def test_only_an_admin_allows_a_followed_feed_its_private_network(cast, as_, stand_in):
    stand_in.answer("/feed", "<rss version='2.0'><channel><item><title>News</title></item></channel></rss>")
    feed = follow(cast.owner, cast.group, url=f"{stand_in.url}/feed")
    call_command("update_feeds")
    assert as_(cast.owner).post(f"/feeds/{feed.pk}/", {"allow_private": ""}).status_code == 403
    User.objects.filter(pk=cast.owner.pk).update(is_superuser=True)
    assert "Allow private network" in as_(cast.owner).get("/g/film-club/feeds/").text and not stand_in.requests
    as_(cast.owner).post(f"/feeds/{feed.pk}/", {"allow_private": ""})
    call_command("update_feeds")
    assert feed.entries.get().thread.title == "News"
