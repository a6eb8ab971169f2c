import pytest
from django.core.files.base import ContentFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wiki.models import Post, ResourceText, SearchEntry
from wiki.pages.actions import create_page, edit_page
from wiki.resources.actions import describe, upload
from wiki.search import index, query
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
    return [result.title for result in query.results(query.search(user, words, **filters), words)]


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
    assert [result.title for result in query.results(query.suggest(cast.member, "runni"), "")] == ["Running shoes"]


def test_snippets_mark_matches_and_keep_text_as_text(cast, as_, library):
    assert "I run <mark>barefoot</mark> " in as_(cast.member).get("/search/?q=barefoot").text


def test_deleted_posts_go_and_bulk_rows_are_swept_in(cast, library):
    delete_post(cast.member, Post.objects.get(number=1))
    SearchEntry.objects.exclude(page=None).delete()
    assert index.add_missing() == 1
    assert titles(cast.member, "barefoot") == [] and titles(cast.member, "hall") == ["Club rules"]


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
