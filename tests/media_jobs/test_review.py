import pytest
from django.core.management import call_command
from lxml import html

from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.actions import switch_lookups
from media_jobs.descriptions.retries import retry_unmatched
from tests.media_jobs.library import after_job
from tests.support import squeezed
from wiki import signals
from wiki.models import Resource
from wiki.resources import artwork, organising, trash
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
    assert "Films: Metropolis</a> (CC0)" in squeezed(editor.get(copy.get_absolute_url()).text)


@pytest.mark.parametrize("edit", ["{} Starbuck is captured.", "Starbuck is captured."])
def test_an_edit_of_one_episode_is_not_passed_on(cast, library, editor, stand_in, edit):
    after_job(first := library.add("Galactica S01E01.mkv"))
    editor.post(match_url(first), {"accept": f"{stand_in.url}/1978"})
    first.refresh_from_db()
    describe(cast.member, first, edit.format(first.description))
    assert after_job(library.add("Galactica S01E02.mkv")) == ("matched", "= Plot =\nThe story of 1978.")


@pytest.mark.parametrize("later", [False, True])
def test_a_choice_covers_only_the_shows_own_folders(library, editor, stand_in, later):
    def add_others():
        folders = (
            "Galactica",
            "Galactica/Season 2",
            "Galactica/Galactica.S02.720p",
            "Galactica reboot",
            "New/Galactica",
        )
        return [library.add(f"{folder}/Galactica S02E01.mp4") for folder in folders]

    others = [] if later else add_others()
    after_job(first := library.add("Galactica/Season 1/Galactica S01E01.mp4"))
    assert later or editor.get(match_url(first)).context["others"] == 3
    editor.post(match_url(first), {"accept": f"{stand_in.url}/1978"})
    assert ["1978" in after_job(file)[1] for file in others or add_others()] == [True, True, True, False, False]


LONG = "In the year of the great flood, a clerk leaves the upper city and goes to the machines to find his brother."


@pytest.mark.parametrize(
    ("source", "edited", "is_credited"),
    [
        ("The story of 1927.", "A story of 1927.", True),
        (LONG, LONG.replace("In", "During").replace("clerk", "boy"), True),
        (LONG, "A clerk leaves the upper city.", True),
        (LONG, "Our copy of the film, from the year before we went to the city.", False),
        ("一个职员离开上城，下到机器那里寻找他的兄弟。", "那位职员离开上城，下到机器那里寻找他的兄弟。", True),
    ],
)
def test_the_credit_stays_while_the_sources_words_do(cast, film, editor, stand_in, source, edited, is_credited):
    stand_in.answer("/1927", f'<meta charset="utf-8"><p>{source}</p>')
    after_job(film)
    film.refresh_from_db()
    describe(cast.member, film, edited)
    assert ("CC0" in editor.get(film.get_absolute_url()).text, bool(film.poster)) == (is_credited, is_credited)


def copy_with_credit(library, original):
    original.refresh_from_db()
    organising.copy(library.owner, [original], library.page, library.folder("Copies"))
    copy = library.page.resources.get(folder="Copies")
    for _receiver, credit in signals.credit_wanted.send(Resource, resource=original):
        signals.credit_imported.send(Resource, resource=copy, credit=credit)
    return copy


def test_a_copy_is_credited_and_rejected_by_itself(library, film, editor):
    after_job(film)
    copy = copy_with_credit(library, film)
    assert "CC0" in editor.get(copy.get_absolute_url()).text and copy.poster
    editor.post(match_url(copy), {"reject": ""})
    copy.refresh_from_db()
    assert (copy.description, copy.poster) == ("", 0)
    assert after_job(film)[0] == "matched" and artwork.picture_file(film).exists()


def test_a_copy_of_a_text_follows_its_own_content(library, editor):
    after_job(text := library.add("notes.txt", LONG.encode()))
    copy = copy_with_credit(library, text)
    form = editor.get(url := f"/r/{copy.pk}/edit/").text
    editor.post(url, {"text": "Gone.", "version": html.fromstring(form).find(".//input[@name='version']").value})
    assert after_job(copy)[1] == "" and LONG in after_job(text)[1]


def test_an_imported_credit_is_not_trusted(film):
    credit = {"url": "javascript:alert(1)", "state": "chosen", "work": "w" * 999, "taken": "t" * 99_999, "pk": "7"}
    signals.credit_imported.send(Resource, resource=film, credit=credit)
    lookup = Resource.objects.get(pk=film.pk).lookup
    assert (lookup.url, lookup.state, len(lookup.work), len(lookup.taken)) == ("", "matched", 300, 20_000)


def shown_on(editor, resource):
    return editor.get(match_url(resource)).context["shown"]


@pytest.mark.parametrize("choice", ["accept", "reject"])
@pytest.mark.parametrize("theirs", ["Our wedding.", "= Plot =\nThe story of 1927. Restored in 2010."])
def test_an_old_matches_page_destroys_nothing_written_since(cast, film, editor, stand_in, choice, theirs):
    after_job(film)
    shown = shown_on(editor, film)
    describe(cast.owner, Resource.objects.get(pk=film.pk), theirs)
    page = editor.post(match_url(film), {choice: f"{stand_in.url}/1927", "shown": shown})
    assert "Nothing was done" in page.text and after_job(film)[1] == theirs
    editor.post(match_url(film), {"accept": f"{stand_in.url}/1927", "shown": page.context["shown"]})
    assert after_job(film) == ("chosen", "= Plot =\nThe story of 1927.")


def test_a_rejection_outlasts_sidecars_and_covers_a_copy(library, film, editor):
    after_job(film)
    editor.post(match_url(film), {"reject": ""})
    library.add("tvshow.nfo", b"No plot here.")
    assert after_job(film) == ("rejected", "")
    assert after_job(copy_with_credit(library, film)) == ("rejected", "")
    nfo = library.add("Metropolis (1927).nfo", b"<movie><plot>Ours.</plot></movie>")
    assert after_job(film) == ("local", "= Summary =\nOurs.")
    trash.delete(library.owner, [nfo])
    assert after_job(film) == ("rejected", "")


def test_a_rejection_covers_later_episodes_until_it_is_undone(library, editor):
    after_job(first := library.add("Metropolis S01E01.mkv"))
    editor.post(match_url(first), {"reject": ""})
    second = library.add("Metropolis S01E02.mkv")
    assert after_job(second) == ("rejected", "")
    editor.post(match_url(second), {"reconsider": ""})
    assert after_job(first)[0] == after_job(second)[0] == "matched"


def test_turning_down_a_sidecars_description_asks_says_so_and_can_be_undone(library, film, editor):
    library.add("Metropolis (1927).nfo", b"<movie><plot>Ours.</plot></movie>")
    after_job(film)
    assert "Remove this file’s description?" in editor.get(match_url(film)).text
    page = editor.post(match_url(film), {"reject": ""}, follow=True).text
    assert "left without a description" in page and "Undo, and look again" in page
    library.add("movie.nfo", b"No plot here.")
    assert after_job(film) == ("rejected", "")
    editor.post(match_url(film), {"reconsider": ""})
    assert after_job(film) == ("local", "= Summary =\nOurs.")
