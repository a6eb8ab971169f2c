import pytest
from django.core.management import call_command
from lxml import html

from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.actions import retry_unmatched, switch_lookups
from tests.media_jobs.library import after_job
from wiki.models import Resource
from wiki.resources.actions import describe


@pytest.fixture
def editor(cast, as_):
    return as_(cast.member)


def match_url(resource):
    return f"/r/{resource.pk}/match/"


def test_one_choice_describes_a_whole_show_and_its_later_episodes(library, editor, stand_in):
    first, second = library.add("Galactica S01E01.mkv"), library.add("Galactica S01E02.mkv")
    assert after_job(first) == ("unsure", "")
    page = editor.get("/g/film-club/review/", follow=True)
    assert all(words in page.text for words in ("1978", "2003", "Same title", "1 other file"))
    done = editor.post(page.redirect_chain[-1][0], {"accept": f"{stand_in.url}/2003"}, follow=True)
    assert "No match is waiting" in done.text
    assert after_job(second) == ("chosen", "= Plot =\nThe story of 2003.")
    assert after_job(library.add("Galactica S01E03.mkv"))[1] == "= Plot =\nThe story of 2003."


@pytest.mark.parametrize("words", ["Galactica 1978", "{site}/1978"])
def test_a_correction_is_never_overwritten(library, film, editor, stand_in, words):
    after_job(film)
    assert "Wrong match?" in editor.get(film.get_absolute_url()).text
    editor.post(match_url(film), {"words": words.format(site=stand_in.url)})
    editor.post(match_url(film), {"accept": f"{stand_in.url}/1978"})
    retry_unmatched()
    library.add("Metropolis (1927).nfo", b"<movie><plot>Another.</plot></movie>")
    assert after_job(film) == ("chosen", "= Plot =\nThe story of 1978.")


def test_an_address_at_no_source_is_not_fetched(film, editor, stand_in):
    page = editor.post(match_url(film), {"words": "http://127.0.0.1:9/x"})
    assert "No source knows" in page.text and 'value="http://127.0.0.1:9/x"' in page.text and not stand_in.requests


def test_the_pages_switch_governs_searches_by_hand(cast, film, editor, stand_in):
    switch_lookups(cast.owner, film.page, on=False)
    assert "are off" in editor.post(match_url(film), {"words": "Metropolis"}).text and not stand_in.requests


def test_a_rejected_match_stays_away(film, editor):
    after_job(film)
    editor.post(match_url(film), {"reject": ""})
    retry_unmatched()
    assert after_job(film) == ("rejected", "")


def test_rewriting_drops_the_credit_and_poster_but_editing_keeps_them(cast, film, editor):
    description = after_job(film)[1]
    film.refresh_from_db()
    describe(cast.member, film, f"{description} Restored in 2010.")
    assert "CC0" in editor.get(film.get_absolute_url()).text and film.poster
    describe(cast.member, film, "Our wedding.")
    assert "CC0" not in editor.get(film.get_absolute_url()).text and not film.poster


def test_a_slip_in_a_search_keeps_the_words_and_the_best_candidate(library, editor, stand_in):
    after_job(file := library.add("Galactica S01E01.mkv"))
    stand_in.answer("/find", '<li><a href="/1990">Metropolitan</a><time>1990</time>')
    page = editor.post(f"{match_url(file)}?queue=1", {"words": "zzzz"}, follow=True)
    assert [score.candidate.title for score in page.context["scores"]] == ["Galactica", "Metropolitan"]
    assert 'value="zzzz"' in page.text and "Skip" in page.text


def test_a_pasted_address_is_named_by_its_heading(film, editor, stand_in):
    stand_in.answer("/7", "<title>The catalogue</title><h1>Nosferatu</h1><p>A count.</p>")
    page = editor.post(match_url(film), {"words": f"{stand_in.url}/7"}, follow=True)
    assert page.context["scores"][0].candidate.title == "Nosferatu"


def test_writing_by_hand_leads_on_through_the_queue(library, editor):
    after_job(file := library.add("Galactica S01E01.mkv"))
    link = html.fromstring(editor.get("/g/film-club/review/", follow=True).text).find(".//a[@aria-keyshortcuts='w']")
    assert "No match is waiting" in editor.post(link.get("href"), {"description": "Ours"}, follow=True).text
    away = editor.post(f"/r/{file.pk}/describe/?next=//elsewhere.invalid/", {"description": "Ours"})
    assert away.url == file.get_absolute_url()


def test_a_folder_viewed_during_a_run_asks_for_no_second_try(library, editor, monkeypatch):
    file, store = library.add("Unknown.mp4"), outcomes.store
    monkeypatch.setattr(outcomes, "store", lambda *given: (editor.get(file.page.get_absolute_url()), store(*given)))
    assert after_job(file)[0] == "not_found"
    backlog.read_lists()
    assert not backlog.waiting().exists()


def test_a_credit_goes_along_with_an_export(film, editor, tmp_path):
    after_job(film)
    call_command("export_group", "film-club", tmp_path / "club")
    call_command("import_markdown", tmp_path / "club")
    copy = Resource.objects.exclude(pk=film.pk).get()
    assert "Films: Metropolis</a> (CC0)" in editor.get(copy.get_absolute_url()).text
