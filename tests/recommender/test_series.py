"""What the engine reads from titles and folders."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.records import Access, Document, Event, Request
from recommender.engine.series import place_of
from recommender.engine.site import Site

OTHERS = ["Vertigo.mp4", "Casablanca.mp4", "Metropolis.mp4"]


def place(path):
    folder, _, name = f"Shelf/{path}".rpartition("/")
    return place_of(name, folder)


def offered(paths, *viewed, count=18):
    documents = [Document(path, path.rpartition("/")[2], folder=f"Shelf/{path}".rpartition("/")[0]) for path in paths]
    site, access = Site(documents, "library"), Access(public=[""])
    site.record(Event("me", path, at, "view") for at, path in enumerate(viewed))
    site.fit(access)
    return site.recommend([Request("me")], access, count)[Request("me")]


@pytest.mark.parametrize(("earlier", "later"), [("Lost 1x24", "lost 2x01"), ("Emma, Chapter 9", "Emma, chapter 10")])
def test_titles_are_put_in_order(earlier, later):
    first, second = place_of(earlier, ""), place_of(later, "")
    assert first.series == second.series != 0 and first.episode < second.episode


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Lost.S01E09.Solitary.720p.mkv", "Lost - S01E10 - Raised.mp4"),
        ("Lost/Season 1/S01E02.mkv", "Lost/Season 2/S02E01.mkv"),
        ("Lost/Season 1/Lost S01E10.mkv", "Lost/Season 2/Lost S02E01.mkv"),
        ("Lost/Season One/Lost S01E10.mkv", "Lost/Season Two/Lost S02E01.mkv"),
        ("Lost.S01.720p/Lost.S01E10.mkv", "Lost/Staffel 2/Lost.S02E01.mkv"),
        ("Lost 1x09/Lost 1x09.mkv", "Lost 1x10/Lost 1x10.mkv"),
        ("Wire/Season 1/Episode 2.mp4", "Wire/Season 2/Episode 1.mp4"),
        ("[Subs] Mushishi - 01 [1080p].mkv", "[Other] Mushishi - 02v2 [720p].mkv"),
        ("Daily/2023/The Daily Show 2023-12-31.mp4", "Daily/2024/The.Daily.Show.2024.01.01.mp4"),
        ("Lost E01.mp4", "Lost E02.mp4"),
        ("Course/09 - Intro.mp3", "Course/10 - Loops.mp3"),
        ("Album/01 Sunrise.mp3", "Album/02 Noon, Part 1.mp3"),
        ("Album/09 Dusk.mp3", "Album/10 Night.mp3"),
        ("Album/CD1/09 Dusk.mp3", "Album/CD2/01 Dawn.mp3"),
        ("Album/1-09 Dusk.mp3", "Album/2-01 Dawn.mp3"),
    ],
)
def test_the_next_file_comes_first(earlier, later):
    first = offered([later, *OTHERS, earlier], earlier)[0]
    assert (first.item, first.reason, first.because) == (later, "episode", earlier)


@pytest.mark.parametrize(
    ("viewed", "other"),
    [
        ("Office UK/The Office S01E01.mp4", "Office US/The Office S01E02.mp4"),
        ("UK/The Office/Season 1/The Office S01E06.mp4", "US/The Office/Season 2/The Office S02E01.mp4"),
        ("Wire/Season 1/Episode 1.mp4", "Lost/Season 1/Episode 2.mp4"),
        ("Blue/01 Sunrise.mp3", "Red/02 Noon.mp3"),
        ("12 Angry Men.mp4", "13 Assassins.mp4"),
        ("12.Angry.Men.1957.mkv", "28.Days.Later.2002.mkv"),
        ("Dune - 1984.mp4", "Dune - 2021.mp4"),
        ("300.mp4", "301.mp4"),
    ],
)
def test_files_that_only_look_like_a_series_are_none(viewed, other):
    assert "episode" not in [pick.reason for pick in offered([viewed, other, *OTHERS], viewed)]


@pytest.mark.parametrize("title", ["Match report 2024-03-01", "Error E01", "Spurs - 10", "01 Sunrise", "Fix E01.txt"])
def test_a_threads_title_is_not_read_as_a_files_name(title):
    assert place_of(title, "")[1:] == (0, -1, 0, 0, -1)


def test_one_numbered_file_does_not_make_tracks_of_a_folder_of_films():
    paths = ["01 Trailer.mp4", "12 Angry Men.mp4", "13 Assassins.mp4"]
    assert "episode" not in [pick.reason for pick in offered([*paths, *OTHERS], *paths[:2])]


def test_a_long_series_gives_one_pick():
    episodes = [f"[Subs] Mushishi - {number:02} [1080p].mkv" for number in range(1, 26)]
    first, *others = (pick.item for pick in offered([*episodes, *OTHERS], episodes[0], count=3))
    assert first == episodes[1] and set(others) <= set(OTHERS)


def test_copies_are_one_work_and_remakes_are_not():
    assert place("Alien (1979).mp4") == place("Old/alien 1979 (2).mkv")
    assert place("Dune (1984).mp4").work != place("Dune (2021).mp4").work
    assert place("Blue/01 Intro.mp3").work != place("Red/01 Intro.mp3").work


def test_a_copy_of_a_viewed_episode_does_not_hide_the_next():
    paths = ["Kin S01E01.mp4", "Kin S01E02.mp4", "Kin S01E02 1080p.mkv", "Kin S01E03.mp4", *OTHERS]
    picks = [pick.item for pick in offered(paths, paths[2], paths[0])]
    assert (picks[0], picks[-1]) == (paths[3], paths[1])


@given(st.text("se0129x-._ []()/第集", max_size=24), st.text("scd019-. /", max_size=12))
def test_any_name_has_a_place_that_its_format_does_not_change(name, folder):
    found = place_of(f"{name}.mp4", folder)
    assert found == place_of(f"{name}.MKV", folder) and -1 <= found.episode < 2**31
