"""Picks among files as people really keep them."""

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from recommender import growth
from recommender.live import sweep
from recommender.models import Build
from recommender.picks import picks_for, related_to
from wiki.pages.actions import create_page, restore_page, trash_page
from wiki.resources import trash
from wiki.resources.actions import ensure_folders, upload

SIDE_FILES = [
    *("Dark S01E02.en.srt", "Dark S01E02.NFO", "Dark S01E02-thumb.jpg", "Dark S01E02.jpg", "Dark S01E02.ass"),
    *("poster.jpg", "Folder.JPG", "season01-poster.png", "metadata.opf", "Album.cue", "Thumbs.db"),
]
FILMS = ["Vertigo.mp4", "Casablanca.mp4", "Metropolis.mp4"]


@pytest.fixture
def page(cast, monkeypatch):
    monkeypatch.setattr(growth, "GROWTH", 100)  # So that a few files more are folded in, as on a larger site.
    return create_page(cast.owner, cast.group, title="Shelf", kind="media_list")


@pytest.fixture
def add(cast, page):
    def files(*paths, to=page):
        return [
            upload(cast.owner, to, ensure_folders(cast.owner, to, folder), ContentFile(b"x", name))
            for folder, _, name in (path.rpartition("/") for path in paths)
        ]

    return files


@pytest.fixture
def after(cast, as_):
    """`after(file)` is the member's picks once they have viewed it."""

    def picks(file):
        as_(cast.member).get(file.get_absolute_url())
        sweep()
        assert not Build.objects.get().outdated
        return [pick.item for pick in picks_for(cast.member, "resource", count=18)]

    return picks


def test_side_files_are_in_no_list(cast, add, after):
    add(*SIDE_FILES)
    first, second, *photos = add("Dark S01E01.mp4", "Dark S01E02.mp4", "Beach.jpg", "Snow cover.jpg")
    assert {pick.item for pick in picks_for(cast.member, "resource", count=18)} == {first, second, *photos}
    call_command("recommend")
    picks = after(first)
    assert picks[0] == second and set(picks[1:]) == set(photos)
    assert {pick.item for pick in related_to(cast.member, first, 18)} == {second, *photos}


def test_a_picture_becomes_artwork_when_its_film_arrives(add, after):
    first, _ = add("Dark S01E01.mp4", "Dark S01E02.jpg")
    call_command("recommend")
    second = add("Dark S01E02.mp4")
    assert after(first) == second


def test_a_viewed_side_file_stays_in_the_history(cast, as_, add):
    client = as_(cast.member)
    client.get(add("Dark S01E01.srt")[0].get_absolute_url())
    assert "Dark S01E01" in client.get("/history/").text


def test_shows_of_one_name_stay_apart(add, after):
    *_, first, second = add(*(f"Office {land}/The Office S01E0{n}.mp4" for land in ("US", "UK") for n in (1, 2)))
    call_command("recommend")
    assert after(first)[0] == second


@pytest.mark.parametrize("way", ["file", "folder", "page", "for good"])
def test_an_episode_that_has_gone_makes_way_for_its_replacement(cast, add, after, way):
    season = create_page(cast.owner, cast.group, title="Mono, season 1", kind="media_list")
    later = create_page(cast.owner, cast.group, title="Mono, season 2", kind="media_list")
    first, *_ = add("Mono S01E09.mp4", *FILMS, to=season)
    (old,) = add("Disc 1/Mono S02E01.mp4", to=later)
    call_command("recommend")
    assert after(first)[0] == old
    if way == "page":
        trash_page(cast.owner, later)
    elif way == "for good":
        old.delete()
    else:
        trash.delete(cast.owner, [old if way == "file" else later.resources.get(name="Disc 1")])
    (new,) = add("Mono S02E01.mkv", to=season)
    assert after(first)[0] == new


def test_a_restored_page_brings_its_files_back(cast, page, add, after):
    first, second, *_ = add("Mono S01E01.mp4", "Mono S01E02.mp4", *FILMS)
    call_command("recommend")
    trash_page(cast.owner, page)
    sweep()
    page.refresh_from_db()
    restore_page(cast.owner, page)
    assert after(first)[0] == second


def test_a_copy_of_a_viewed_film_goes_to_the_end(cast, add, after):
    film, copy, *_ = add("Heat (1995).mp4", "Heat (1995).mkv", *FILMS)
    call_command("recommend")
    assert after(film)[3:] == [copy]
    assert related_to(cast.member, film, 4)[-1].item == copy
