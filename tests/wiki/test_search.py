import pytest
from django.core.files.base import ContentFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobrunner.runs import Progress
from media_jobs.extraction import attachments as extraction
from wiki.groups.actions import create_group
from wiki.models import Post, ResourceText, Unindexed
from wiki.pages.actions import create_page, edit_page
from wiki.resources.actions import describe, upload
from wiki.search import index, query
from wiki.search.results import results
from wiki.threads.actions import comment, delete_post, edit_post, start_thread


@pytest.fixture
def library(cast):
    thread = start_thread(cast.owner, cast.group, title="Running shoes", text="Which pair for a café run?")
    comment(cast.member, thread, text="I run barefoot <b>daily</b>")
    page = create_page(cast.owner, cast.group, title="Club rules", text="No running in the hall. 我们喜欢看电影。")
    resource = upload(cast.owner, page, "", ContentFile(b"", "minutes.bin"))
    describe(cast.owner, resource, "= Plot =\nA dull meeting")
    ResourceText.objects.update_or_create(resource=resource, defaults={"text": "The treasurer resigned"})


def titles(user, words, **filters):
    return [result.title for result in results(query.search(user, words, **filters).hits, words)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("runs", ["Running shoes", "Club rules"]),
        ("CAFE", ["Running shoes"]),
        ("barefoot", ["Running shoes"]),
        ("电影", ["Club rules"]),
        ("影电", []),
        ('"running in"', ["Club rules"]),
        ("dull meetings", ["minutes"]),
        ("treasurer", ["minutes"]),
        ("plot", []),
    ],
)
def test_what_is_found_and_in_what_order(cast, library, words, expected):
    assert titles(cast.member, words) == expected
    assert titles(cast.outsider, words) == []


def test_filters_and_suggestions(cast, library):
    assert titles(cast.member, "run", kind="page", group=cast.group) == ["Club rules"]
    assert [result.title for result in results(query.suggest(cast.member, "runni"))] == ["Running shoes"]


def test_snippets_mark_matches_and_keep_text_as_text(cast, as_, library):
    assert "I run <mark>barefoot</mark> " in as_(cast.member).get("/search/?q=barefoot").text


def test_deleted_posts_go_and_bulk_rows_are_swept_in(cast, library):
    delete_post(cast.member, Post.objects.get(number=1))
    assert titles(cast.member, "barefoot") == []
    Post.objects.bulk_create([Post(thread=Post.objects.first().thread, number=9, text="numbat")])
    assert index.add_missing() == 1 and titles(cast.member, "numbat") == ["Running shoes"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("run \"'*:()-^\\&|!<>\0é电ि½") | st.characters(codec="utf-8"), max_size=12))
def test_any_query_is_answered(cast, as_, library, words):
    client = as_(cast.member)
    assert [client.get(url, {"q": words}).status_code for url in ("/search/", "/search/suggestions/")] == [200, 200]


def test_an_edit_replaces_the_words_that_are_found(cast):
    post = start_thread(cast.owner, cast.group, title="Thread", text="numbat").posts.get()
    page = create_page(cast.owner, cast.group, title="Page", text="numbat")
    resource = upload(cast.owner, page, "", ContentFile(b"", "File.bin"))
    describe(cast.owner, resource, "numbat")
    for old, new in (("numbat", "possum"), ("possum", "quokka")):
        edit_post(cast.owner, post, text=new)
        page = edit_page(cast.owner, page, text=new, base=page.revision)
        describe(cast.owner, resource, new)
        assert (titles(cast.member, old), sorted(titles(cast.member, new))) == ([], ["File", "Page", "Thread"])


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "| Day | Dish |\n|---|---|\n| Monday | la**sag**ne |"),
        ("markdown", "Monday<br>lasagne"),
        ("wikitext", "* Monday\n* lasagne"),
        ("wikitext", ";Monday: lasagne"),
        ("wikitext", "{|\n|Monday||lasagne\n|}"),
    ],
)
def test_each_cell_and_list_item_is_found_by_itself(cast, format, text):
    create_page(cast.owner, cast.group, title="Rota", text=text, format=format)
    assert titles(cast.member, "monday") == titles(cast.member, "lasagne") == ["Rota"]


PAGES = {
    "Router": "It is at 192.168.1.20",
    "Switch": "It is at 192.168.20.1",
    "Office": "Printer M675",
    "Onboarding": "Your first week",
    "Formulare": "Urlaubsantrag",
    "Shifts": "The handoff is at noon",
    "Releases": "We sign off on Fridays",
    "Trips": "We met in Zürich",
    "Naming branches": "Start with your initials",
    "Old book": "A branch has a name. " + "filler words go on " * 4000 + "the last line 最后一行",
}


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("192.168.1.20", "Router"),
        ("675", "Office"),
        ("board", "Onboarding"),
        ("Urlaub", "Formulare"),
        ("hand off", "Shifts"),
        ("signoff", "Releases"),
        ("zurich", "Trips"),
        ("how do we name branches", "Naming branches"),
        ("which printer should a new colleague use in the first place", "Office"),
        ("pritner", "Office"),
        ("rpinter", "Office"),
        ('"the last line"', "Old book"),
        ("最后", "Old book"),
        ('"names branch"', None),
    ],
)
def test_what_people_really_search_for(cast, words, first):
    for title, text in PAGES.items():
        create_page(cast.owner, cast.group, title=title, text=text)
    assert titles(cast.member, words)[:1] == [first] * bool(first)


def test_a_result_leads_to_its_heading_and_marks_the_word_as_written(cast, as_):
    create_page(cast.owner, cast.group, title="Trips", text="Intro\n\n## Spring\n\nOslo\n\n## Autumn\n\nIn Zürich")
    (hit,) = as_(cast.member).get("/search/?q=zurich").context["results"]
    assert hit.url.endswith("/trips/#s-autumn") and hit.snippet == "In <mark>Zürich</mark>"


def test_a_correction_is_told_can_be_undone_and_knows_only_what_is_readable(cast, as_):
    create_page(cast.owner, cast.group, title="Secret", text="wombat wombat")
    create_page(cast.owner, create_group(cast.owner, name="Open", join_rule="open"), title="Known", text="combat")

    def corrected(user, words, **more):
        return as_(user).get("/search/", {"q": words, **more}).context["corrected"]

    assert [corrected(cast.member, "wombta"), corrected(cast.outsider, "wombta")] == ["wombat", ""]
    assert [corrected(cast.member, "wombat"), corrected(cast.outsider, "wombat")] == ["", "combat"]
    assert "exact=1" in as_(cast.member).get("/search/?q=wombta").text and not corrected(cast.member, "wombta", exact=1)


def test_attachments_are_found_and_so_is_a_thread_without_its_opening(cast):
    files = [ContentFile(b"The quokka resigned", "minutes.txt")]
    thread = start_thread(cast.owner, cast.group, title="Meeting", text="numbat")
    comment(cast.member, thread, text="See this", files=files)
    extraction.run(Progress())
    delete_post(cast.owner, thread.posts.get(number=0))
    found = [titles(cast.member, words) for words in ("minutes", "quokka", "meeting", "numbat")]
    assert found == [["Meeting"], ["Meeting"], ["Meeting"], []]


def test_similar_titles_are_offered(cast, as_, library):
    assert "Running shoes" in as_(cast.member).get("/search/similar/?q=Which shoes are best to run in").text
    assert "data-similar" in as_(cast.member).get("/g/film-club/threads/new/").text


def test_search_works_while_a_large_sites_index_is_built(cast, library, monkeypatch):
    monkeypatch.setattr(index, "FEW", 0)
    Unindexed.objects.all().delete()
    assert titles(cast.member, "hall") == ["Club rules"] and titles(cast.outsider, "hall") == []
    index.run(Progress())
    assert titles(cast.member, "halls") == ["Club rules"]
