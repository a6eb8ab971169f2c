import io
import os

import pytest
from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from jobrunner.runs import Progress
from media_jobs.descriptions.actions import switch_lookups
from media_jobs.library import job, shelving
from media_jobs.library.facts import facts_of_file
from media_jobs.models import Work
from media_jobs.thumbnails import job as thumbnails
from tests.media_jobs.library import after_job
from tests.support.media import cbz, epub, picture
from wiki.models import Resource
from wiki.pages.actions import create_page
from wiki.resources import artwork, mounts, organising, trash
from wiki.resources.actions import describe, upload

HEAT = b"""<movie><title>Heat</title><year>1995</year><director>Michael Mann</director>
    <genre>Crime</genre><genre>Drama</genre><plot>A thief is hunted.</plot></movie>"""


@pytest.fixture
def shown(library, cast, as_):
    """The titles on the library's front page, once its job has run."""

    def titles(**asked):
        job.run(Progress())
        context = as_(cast.member).get(library.page.get_absolute_url(), asked).context
        return [tile.work.title for tile in context["tiles"]]

    return titles


def colour_of(resource):
    resource.refresh_from_db()
    red, _green, blue = Image.open(io.BytesIO(artwork.picture_file(resource).read_bytes())).getpixel((5, 5))[:3]
    return "red" if red > blue else "blue"


@pytest.mark.parametrize(
    ("paths", "works"),
    [
        ("Heat (1995)/Heat (1995).mkv|Heat (1995)/Heat (1995) - 720p.mp4|Heat (1995)/Extras/Cast.mp4", ["film Heat 1"]),
        ("Ran (1985)/Ran.1985.CD1.avi|Ran (1985)/Ran.1985.CD2.avi|Ran (1985)/Ran-trailer.mp4", ["film Ran 2"]),
        ("HD/Ran.1985.1080p.mkv|Old/Ran (1985).avi|Ran (2021).mkv", ["film Ran 1", "film Ran 1"]),
        ("2019/Birthday.mp4|2020/Birthday.mp4|IMG_0001.mov", ["film Birthday 1", "film Birthday 1", "film IMG 0001 1"]),
        ("Lost/Season 1/S01E01.mkv|Lost/Season 2/Lost 2x01.avi|Lost.S03.720p/Lost.S03E01.mkv", ["tv Lost 3"]),
        ("Trip 2019 beach.mp4|Trip 2019 hotel.mp4", ["film Trip 2019 beach 1", "film Trip 2019 hotel 1"]),
        ("Wedding (2019)/IMG_0001.mp4|Wedding (2019)/IMG_0002.mp4", ["film Wedding 2"]),
        ("Lost S01E01.mkv|Fargo S01E01.mkv|Fargo S01E02.mkv", ["tv Fargo 2", "tv Lost 1"]),
        ("Can/Tago Mago/CD1/01 A.flac|Can/Tago Mago/CD2/01 B.flac|Can/Tago Mago/notes.pdf", ["album Tago Mago 2"]),
        (
            "Emma/Emma.mobi|Emma/Emma.pdf|Saga 001 (2012).cbr|Saga 002.cbr",
            ["book Emma 1", "comic Saga #1 1", "comic Saga #2 1"],
        ),
    ],
)
def test_files_are_gathered_into_works(library, shown, paths, works):
    for path in paths.split("|"):
        library.add(path)
    shown()
    assert sorted(f"{work.kind} {work.title} {work.length}" for work in Work.objects.all()) == works


@given(
    st.lists(
        st.sampled_from(["Lost", " ", "S01", "E02", "CD1", "(1999)", "-", "0", "#", "é", ".", "[x]"]),
        min_size=1,
        max_size=6,
    ).map("".join),
    st.sampled_from(["mkv", "mp3", "cbz", "pdf"]),
)
def test_any_name_gives_a_title(stem, extension):
    assert facts_of_file("Library", stem, f"x{stem}.{extension}", []).title


def test_works_are_filtered_sorted_and_found_by_creator(library, cast, as_, shown):
    heat = library.add("Heat/heat.mkv")
    library.add("Heat/movie.nfo", HEAT)
    library.add("md.epub", epub("Moby-Dick", "Herman Melville"))
    describe(cast.owner, library.add("The Big Sleep (1946).mp4"), "= Genres =\ncrime\n= By =\nHoward Hawks")
    assert shown() == ["The Big Sleep", "Heat", "Moby-Dick"]
    assert shown(q="MELVILLE") == shown(q="moby dick") == shown(kind="book") == ["Moby-Dick"]
    assert shown(genre="Crime", sort="-year") == ["Heat", "The Big Sleep"]
    assert shown(year="1995") == shown(creator="Michael Mann") == ["Heat"]
    assert shown(sort="added")[0] == shown(sort="creator")[0] == "The Big Sleep"
    page = as_(cast.member).get(f"/r/{heat.pk}/work/").text
    assert "A thief is hunted." in page and "?creator=Michael+Mann" in page and "?genre=Drama" in page
    as_(cast.member).post(f"/r/{heat.pk}/finished/", {"whole": ""})
    assert shown(unfinished="on") == ["The Big Sleep", "Moby-Dick"]


@pytest.mark.parametrize("name", ["poster.jpg", "Folder.JPG", "Heat (1995)-poster.jpg", "cover.jpg"])
def test_artwork_beside_a_work_is_its_cover_until_it_goes(library, cast, shown, name):
    film, art = library.add("Heat (1995)/Heat (1995).mkv"), library.add(f"Heat (1995)/{name}", picture("red", "JPEG"))
    artwork.set_thumbnail(film, None)
    thumbnails.run(Progress())
    assert shown() == ["Heat"] and Work.objects.get().cover == art and colour_of(film) == "red"
    trash.delete(cast.owner, [art])
    assert shown() == ["Heat"] and Work.objects.get().cover.picture_url == ""


def test_a_folders_picture_is_not_the_cover_of_each_of_its_works(library, shown):
    for name in ("Heat (1995).mkv", "Ran (1985).mkv", "folder.jpg"):
        library.add(f"Films/{name}")
    assert len(shown()) == 2 and all(work.cover_id == work.pk for work in Work.objects.all())


def test_comics_and_books_have_their_own_covers(library, shown):
    comic, book = library.add("to3.cbz", cbz()), library.add("b.epub", epub("Tides", cover="front.png"))
    thumbnails.run(Progress())
    assert shown(series="Tin Owl") == ["Tin Owl #3"] and Work.objects.get(pk=comic.pk).summary == "The owl rusts."
    assert (colour_of(comic), colour_of(book)) == ("red", "blue")
    assert "= Series =\nTin Owl" in after_job(comic)[1]


def test_a_small_library_follows_its_files_without_waiting_for_the_job(library, cast, as_):
    client, url = as_(cast.member), library.page.get_absolute_url()
    film, other = library.add("Other.mkv"), library.add("Secret.mkv")
    assert "Secret" in client.get(url).text
    organising.rename(cast.owner, {film: "Our wedding"})
    trash.delete(cast.owner, [other])
    assert [tile.work.title for tile in client.get(url).context["tiles"]] == ["Our wedding"]
    assert Resource.objects.get(pk=film.pk).name == "Our wedding.mkv"


def test_a_large_library_is_left_to_the_job(library, shown, monkeypatch):
    monkeypatch.setattr(shelving, "SMALL", 0)
    monkeypatch.setattr(shelving, "BATCH", 1)
    second = library.add("Lost S01E02.mkv")
    assert shown() == ["Lost"]
    first = library.add("Lost S01E01.mkv")
    assert shown() == ["Lost"]
    assert list(Work.objects.get().parts.order_by("position").values_list("pk", flat=True)) == [first.pk, second.pk]


def test_an_album_of_photos_with_a_video_stays_a_folder(library, cast, as_):
    for name in ("a.jpg", "b.jpg", "c.jpg", "d.jpg", "e.mp4"):
        library.add(name)
    assert len(as_(cast.member).get(library.page.get_absolute_url()).context["resources"]) == 5


def test_an_episode_leads_to_the_next_seasons_first(library, cast, as_, shown):
    last, first = library.add("Lost/Season 1/Lost S01E10.mp4"), library.add("Lost/Season 2/Lost S02E01 - Hatch.mp4")
    library.add("Lost/Specials/Lost S00E01.mp4")
    shown()
    client = as_(cast.member)
    assert f'data-plays-on href="/r/{first.pk}/"' in " ".join(client.get(last.get_absolute_url()).text.split())
    client.post(f"/r/{last.pk}/progress/", {"position": 95, "share": 0.95})
    assert "S2 E1 · Hatch" in client.get("/").text and "1 of 3 finished" in client.get(f"/r/{last.pk}/work/").text
    assert "Hatch" not in as_(cast.owner).get(library.page.get_absolute_url()).text


def test_an_episode_that_is_renamed_without_its_sidecar_keeps_its_plot(library, cast):
    library.add("Lost/tvshow.nfo", b"<tvshow><plot>An island.</plot></tvshow>")
    library.add("Lost/S01E01.nfo", b"<episodedetails><plot>The crash.</plot></episodedetails>")
    episode = library.add("Lost/S01E01.mkv")
    after_job(episode)
    organising.rename(cast.owner, {episode: "S01E01 Pilot.mkv"})
    assert after_job(episode) == ("local", "= Summary =\nThe crash.")


class TestServerFolder:
    @pytest.fixture
    def page(self, cast, settings, tmp_path):
        settings.WAYPOST_MOUNT_ROOTS = [disk := tmp_path / "disk"]
        disk.mkdir()
        for number in (2, 3):
            (disk / f"E0{number}.mp4").write_text("x" * number)
        cast.owner.is_superuser = True
        page = create_page(cast.owner, cast.group, title="Shows", kind="media_list", text="((resource:E03.mp4|Clip))")
        mounts.attach(cast.owner, page, str(disk))
        switch_lookups(cast.owner, page, on=False)
        return page

    @pytest.mark.parametrize("moves", [["E03 E04", "E02 E03"], ["E03 x", "E02 E03", "x E02"]])
    def test_renumbered_files_keep_their_rows_and_embeds(self, cast, as_, page, tmp_path, moves):
        mounts.run(Progress())
        before = dict(page.resources.values_list("size", "pk"))
        assert f"/r/{before[3]}/file/" in as_(cast.member).get(page.get_absolute_url()).text
        for old, new in map(str.split, moves):
            (tmp_path / f"disk/{old}.mp4").rename(tmp_path / f"disk/{new}.mp4")
        mounts.run(Progress())
        assert dict(page.resources.values_list("size", "pk")) == before
        assert page.resources.get(name="E03.mp4").pk == before[2]
        assert f"/r/{before[3]}/file/" in as_(cast.member).get(page.get_absolute_url()).text

    def test_a_rejection_outlasts_renaming_a_folder_on_disk(self, cast, as_, library, page, tmp_path):
        switch_lookups(cast.owner, page, on=True)
        (folder := tmp_path / "disk/Videos").mkdir()
        (folder / "Metropolis (1927).mp4").write_text("reel")
        mounts.run(Progress())
        film = page.resources.get(folder="Videos")
        assert after_job(film)[0] == "matched"
        as_(cast.owner).post(f"/r/{film.pk}/match/", {"reject": ""})
        assert after_job(film) == ("rejected", "")
        folder.rename(tmp_path / "disk/Old videos")
        mounts.run(Progress())
        assert after_job(film) == ("rejected", "") and page.resources.get(folder="Old videos") == film

    def test_it_shows_its_progress_and_then_the_names_that_it_left_out(self, cast, as_, page, tmp_path):
        (tmp_path / "disk" / os.fsdecode(b"caf\xe9.mp4")).touch()
        client, url = as_(cast.owner), page.get_absolute_url() + "files/"
        assert "Reading the server folder" in (text := client.get(url).text) and "is empty" not in text
        mounts.run(progress := Progress())
        assert "caf\ufffd.mp4" in client.get(url).text and "not UTF-8" in progress.errors[0]


@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [
        ("a.mkv", "Mr.Bean", "Mr.Bean.mkv"),
        ("a.mkv", "b.mp4", "b.mp4"),
        ("a.txt", "b.conf", "b.conf"),
        ("a.odt", "Vol. 2", "Vol. 2.odt"),
    ],
)
def test_a_new_name_keeps_the_extension_unless_it_has_another(library, cast, old, typed, new):
    organising.rename(cast.owner, {upload(cast.owner, library.page, "", ContentFile(b"", old)): typed})
    assert library.page.resources.get().name == new


def test_litter_is_left_out_of_an_uploaded_folder(library, cast, as_):
    for path in ("F/.DS_Store", "F/._Film.mp4", "F/Film.mp4"):
        url = f"{library.page.get_absolute_url()}files/upload-one/?path={path}"
        assert as_(cast.owner).post(url, b"x", "application/octet-stream").status_code < 300
    assert [row.name for row in library.page.resources.items()] == ["Film.mp4"]


def test_view_and_order_go_along_into_a_folder(library, cast, as_):
    library.folder("Silent")
    text = as_(cast.member).get(library.page.get_absolute_url() + "files/?view=list&sort=-size").text
    assert "?folder=Silent&amp;view=list&amp;sort=-size" in text


@pytest.mark.parametrize(
    ("folder", "name", "placed"),
    [
        ("", "西游记 第02集.mp4", ("西游记", None, 2, "")),
        ("", "西游记第02集.mp4", ("西游记", None, 2, "")),
        ("", "西游记第2季第3集 大闹天宫.mp4", ("西游记", 2, 3, "大闹天宫")),
        ("西游记/第2季", "第10集.mp4", ("西游记", 2, 10, "")),
        ("", "鬼滅の刃 第5話.mkv", ("鬼滅の刃", None, 5, "")),
        ("", "Lost Season 2 Episode 3 Orientation.mkv", ("Lost", 2, 3, "Orientation")),
    ],
)
def test_a_season_and_an_episode_are_read_from_words(folder, name, placed):
    facts = facts_of_file("Library", folder, name, [])
    assert facts.kind == Work.Kind.SHOW
    assert (facts.title, facts.division, facts.number, facts.part_title) == placed
