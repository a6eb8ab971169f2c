"""Descriptions follow their files through edits, renames and moves."""

import pytest

from jobrunner.models import Run
from media_jobs.descriptions.actions import reject, switch_lookups
from media_jobs.sources.client import Client
from tests.media_jobs.library import after_job
from wiki.resources import organising, texts, trash
from wiki.resources.actions import describe

NFO = b"<movie><plot>A city.</plot></movie>"
FROM_NFO, MATCHED = ("local", "= Summary =\nA city."), ("matched", "= Plot =\nThe story of 1927.")
SECRET = "The door code for the office is 4821, and the safe is behind the painting in the hall upstairs."


def rewrite(library, file, text):
    file.refresh_from_db()
    texts.rewrite(library.owner, file, text=text, version=texts.version_of(texts.content_of(file)))


def relocate(library, old, new):
    (folder, _, name), (new_folder, _, new_name) = old.rpartition("/"), new.rpartition("/")
    resource = library.page.resources.get(folder=folder, name=name)
    if name == new_name:
        organising.move(library.owner, [resource], library.page, library.folder(new_folder))
    else:
        organising.rename(library.owner, {resource: new_name})


@pytest.mark.parametrize("text", ["Gone.", SECRET.replace("4821", "secret")])
def test_words_taken_out_of_a_text_leave_its_description_at_once(library, text):
    file = library.add("notes.txt", SECRET.encode())
    assert "4821" in after_job(file)[1]
    rewrite(library, file, text)
    assert not library.page.resources.filter(description__contains="4821").exists()
    assert after_job(file)[1] == ("" if text == "Gone." else f"= Summary =\n{text}")


def test_an_edit_leaves_what_a_person_wrote(library):
    after_job(file := library.add("notes.txt", SECRET.encode()))
    describe(library.owner, file, "Mine")
    rewrite(library, file, "Gone.")
    assert after_job(file)[1] == "Mine"


@pytest.mark.parametrize(
    ("paths", "old", "new", "expected"),
    [
        (["title01.mkv"], "title01.mkv", "Metropolis (1927)/title01.mkv", MATCHED),
        (["New folder/movie.mkv"], "New folder", "Metropolis (1927)", MATCHED),
        (["film.mp4", "other.nfo"], "other.nfo", "film.nfo", FROM_NFO),
        (["s01e01.mp4", "Show/tvshow.nfo"], "s01e01.mp4", "Show/s01e01.mp4", FROM_NFO),
        (["A/Metropolis.mp4", "Metropolis.nfo"], "Metropolis.nfo", "A/Metropolis.nfo", FROM_NFO),
        (["Metropolis.mp4", "Metropolis.nfo"], "Metropolis.nfo", "A/Metropolis.nfo", MATCHED),
        (["Metropolis.mp4", "Metropolis.nfo"], "Metropolis.nfo", "Metropolis.bak", MATCHED),
        (["Metropolitan.mp4"], "Metropolitan.mp4", "Metropolis (1927).mp4", MATCHED),
    ],
)
def test_a_move_or_rename_brings_a_new_try(library, paths, old, new, expected):
    file, *_ = [library.add(path, NFO) for path in paths]
    assert after_job(file) != expected
    relocate(library, old, new)
    assert Run.objects.filter(job="descriptions", state="queued").exists()
    assert after_job(file) == expected


@pytest.mark.parametrize("new", ["y.mp4", "A/x.mp4"])
def test_a_file_that_leaves_its_sidecar_keeps_its_description(library, new):
    library.add("x.nfo", NFO)
    after_job(file := library.add("x.mp4"))
    relocate(library, "x.mp4", new)
    assert after_job(file) == FROM_NFO


def test_a_description_follows_its_sidecar_through_the_trash_and_an_edit(library):
    sidecar, file = library.add("x.nfo", NFO), library.add("x.mp4")
    assert after_job(file) == FROM_NFO
    trash.delete(library.owner, [sidecar])
    assert after_job(file) == ("not_found", "")
    trash.restore(library.owner, sidecar)
    assert after_job(file) == FROM_NFO
    rewrite(library, sidecar, "<movie><plot>A town.</plot></movie>")
    assert "A town." in after_job(file)[1]


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize(
    ("name", "stays"),
    [("Metropolis restored", True), ("movie", True), ("Fargo", False), ("Metropolis (2001)", False)],
)
def test_a_match_outlasts_a_rename_only_if_it_could_still_be_right(library, film, name, stays, on):
    after_job(film)
    library.source.item_xpath = "//nothing"
    library.source.save()
    switch_lookups(library.owner, library.page, on=on)
    relocate(library, film.name, f"{name}.mp4")
    assert after_job(film) == (MATCHED if stays else ("not_found" if on else "off", ""))
    film.refresh_from_db()
    assert bool(film.poster) == stays


def test_a_match_outlasts_a_sidecar_that_says_nothing(library, film):
    after_job(film)
    switch_lookups(library.owner, library.page, on=False)
    library.add("Metropolis (1927).nfo", b"Enjoy!")
    assert after_job(film) == MATCHED


def test_renaming_a_folder_asks_nothing_and_undoes_no_rejection(library, monkeypatch):
    matched, rejected, _ = library.add("A/Metropolis.mp4"), library.add("A/x.mp4"), library.add("A/x.nfo", NFO)
    after_job(rejected)
    rejected.refresh_from_db()
    reject(library.owner, rejected)
    relocate(library, "A", "B")
    asked = []
    monkeypatch.setattr(Client, "get", lambda _client, url: asked.append(url))
    assert after_job(matched) == MATCHED and after_job(rejected) == ("rejected", "") and not asked
