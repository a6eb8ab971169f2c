import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from jobrunner.models import Run
from media_jobs.descriptions import job, outcomes, worklist
from media_jobs.descriptions.actions import switch_lookups
from media_jobs.models import Lookup, Source
from media_jobs.sources.finder import Finder
from tests.media_jobs.library import after_job
from tests.support import squeezed
from wiki.resources.actions import describe


def test_an_upload_is_listed_then_described(film):
    assert worklist.list_file(film.page_id, "").read_text() == "Metropolis (1927).mp4\n"
    assert worklist.index_file().read_text() == f"{film.page_id}/needs_description\n"
    assert after_job(film) == ("matched", "= Plot =\nThe story of 1927.")
    assert not worklist.list_file(film.page_id, "").exists()


def test_no_name_leaves_a_page_with_look_ups_off(cast, film, stand_in):
    switch_lookups(cast.owner, film.page, on=False)
    assert after_job(film) == ("off", "") and stand_in.requests == []


@pytest.mark.parametrize("refusal", [202, 403, 429, 503])
def test_not_found_is_a_state_and_a_refusal_is_not_that(film, stand_in, refusal):
    stand_in.answer("/find", status=refusal, headers={"Retry-After": "1"} if refusal in (429, 503) else {})
    assert after_job(film) == ("deferred", "")
    stand_in.answer("/find", "<p>Nothing</p>")
    assert after_job(film) == ("not_found", "")


def test_a_private_address_is_refused_unless_allowed(film, stand_in):
    Source.objects.update(allow_private_address=False)
    assert after_job(film) == ("deferred", "") and stand_in.requests == []


def test_what_a_person_wrote_stays(cast, film):
    describe(cast.member, film, "Mine")
    call_command("update_descriptions")
    film.refresh_from_db()
    assert film.description == "Mine"


def test_a_show_is_looked_up_once(library, stand_in):
    episodes = [library.add(f"Galactica (2003) S01E{number:02}.mkv") for number in range(1, 13)]
    assert after_job(episodes[0]) == ("matched", "= Plot =\nThe story of 2003.")
    assert after_job(library.add("Galactica (2003) S02E01.mkv"))[0] == "matched"
    assert stand_in.requests == ["/robots.txt", "/find?q=Galactica", "/2003", "/poster.png"]


def test_the_page_shows_progress_then_the_credit_and_poster(cast, as_, film):
    client = as_(cast.member)
    assert "Looking up 1 file" in client.get(film.page.get_absolute_url()).text
    after_job(film)
    film.refresh_from_db()
    assert "Films: Metropolis</a> (CC0)" in squeezed(client.get(film.get_absolute_url()).text) and film.poster


def test_a_renamed_file_is_tried_again(library):
    assert after_job(file := library.add("Unknown.mp4"))[0] == "not_found"
    library.page.resources.update(name="Metropolis.mp4")
    assert after_job(file)[0] == "matched"


def test_damaged_lists_lose_nothing(film):
    worklist.index_file().write_bytes(b"\xff\0\n../../etc/needs_description\n999/needs_description")
    assert after_job(film)[0] == "matched"


def test_a_script_may_list_a_file_that_it_put_on_disk(film):
    (film.file.parent / "Metropolis.mkv").write_bytes(b"reel")
    with worklist.list_file(film.page_id, "").open("a") as file:
        file.write("Metropolis.mkv\r\n../../secret_key\n")
    call_command("update_descriptions")
    assert film.page.resources.filter(description__contains="1927").count() == 2


def test_lines_added_while_the_job_takes_a_list_are_kept():
    path, taken = worklist.list_file(1, ""), set()
    with ThreadPoolExecutor(4) as pool:
        writes = [pool.submit(worklist.add, 1, "", [f"{number}.mp4"]) for number in range(200)]
        while not all(write.done() for write in writes) or path.exists():
            with worklist.take(path) as names:
                taken.update(names)
    assert len(taken) == 200


@pytest.mark.parametrize("folder", ["", "a/b", "needs_description", "needs_description_/x"])
def test_any_folder_has_a_list_of_its_own(folder):
    assert worklist.place_of(str(worklist.list_file(3, folder))) == (3, folder)


@pytest.mark.parametrize("change", ["switch", "source", "sidecar"])
def test_a_change_while_a_file_is_in_hand_is_not_missed(library, film, monkeypatch, change):
    def store_after_the_change(resource, outcome):
        monkeypatch.undo()
        if change == "switch":
            switch_lookups(library.owner, library.page, on=True)
        elif change == "source":
            library.source.enabled = True
            library.source.save()
        else:
            library.add("Metropolis (1927).nfo", b"<movie><plot>A city of two levels.</plot></movie>")
        outcomes.store(resource, outcome)

    switch_lookups(library.owner, library.page, on=change == "source")
    Source.objects.update(enabled=change != "source")
    monkeypatch.setattr(outcomes, "store", store_after_the_change)
    assert after_job(film)[1] == ""
    assert Run.objects.filter(job="descriptions", state="queued").exists()
    assert after_job(film)[0] == ("local" if change == "sidecar" else "matched")


def test_switching_off_during_a_search_asks_and_stores_no_more(library, stand_in, monkeypatch):
    searched, noticed = threading.Event(), threading.Event()
    search, read_switches = Finder.search, job.InHand.read_switches

    def slow_search(*given):
        finding = search(*given)
        searched.set()
        noticed.wait()
        return finding

    def switch_off_and_read(in_hand):
        searched.wait()
        switch_lookups(library.owner, library.page, on=False)
        read_switches(in_hand)
        noticed.set()

    monkeypatch.setattr(job, "FILES_AT_ONCE", 1)
    monkeypatch.setattr(Finder, "search", slow_search)
    monkeypatch.setattr(job.InHand, "read_switches", switch_off_and_read)
    library.add("Metropolitan.mp4")
    assert after_job(library.add("Metropolis.mp4")) == ("off", "")
    assert stand_in.requests == ["/robots.txt", "/find?q=Metropolis"]


def test_a_match_found_just_before_the_switch_is_not_stored(library, film, monkeypatch):
    store = job._store
    monkeypatch.setattr(
        job, "_store", lambda *given: (switch_lookups(library.owner, film.page, on=False), store(*given))
    )
    call_command("update_descriptions")
    assert not Lookup.objects.exists()
    assert after_job(film) == ("off", "")
