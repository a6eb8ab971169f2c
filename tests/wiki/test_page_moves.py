import re

import pytest
from django.core.files.base import ContentFile

from wiki.groups import actions as groups
from wiki.home import purging
from wiki.models import Page, Resource, Thread
from wiki.pages.actions import create_page, edit_page, trash_page
from wiki.resources.actions import upload

MOVE = "/g/film-club/p/budget/move/group/?to=board"


@pytest.fixture
def wiki(cast, as_):
    cast.board = groups.create_group(cast.owner, name="Board", slug="board")
    groups.admit(cast.owner, cast.board, cast.outsider)
    groups.join(cast.outsider, cast.board)
    cast.rules = create_page(cast.owner, cast.group, title="Rules")
    cast.budget = create_page(cast.owner, cast.group, title="Budget", text="Popcorn, by the [[Rules]].")
    cast.salaries = create_page(cast.owner, cast.group, title="Salaries", parent=cast.budget, text="See [[Budget]].")
    cast.sheet = upload(cast.owner, cast.salaries, "", ContentFile(b"usher,4711", "pay.csv"))
    edit_page(cast.owner, cast.rules, text="[[Budget]] ((resource:Salaries:pay.csv|Pay))", base=1)
    as_(cast.member).post(cast.budget.get_absolute_url() + "discussion/", {"text": "Liquorice too"})
    return cast


def move(client):
    return client.post(MOVE, {"shown": client.get(MOVE).context["consequences"].state})


def links_on(client, address):
    return re.findall(r'href="([^"]*)"', client.get(address).context["html"])


def test_a_moderator_is_told_who_gains_and_loses_sight(wiki, as_):
    assert as_(wiki.member).post(MOVE).status_code == 403
    told = as_(wiki.owner).get(MOVE).context["consequences"]
    assert (told.pages, told.gaining.members, told.losing.members) == (2, [wiki.outsider], [wiki.member])
    groups.admit(wiki.owner, wiki.board, wiki.banned)
    groups.join(wiki.banned, wiki.board)
    assert "Look again" in as_(wiki.owner).post(MOVE, {"shown": told.state}).text
    assert not wiki.board.pages.exists()


def test_children_files_and_discussion_go_too(wiki, as_):
    move(as_(wiki.owner))
    gains, loses = as_(wiki.outsider), as_(wiki.member)
    thread = Thread.objects.get(page=wiki.budget)
    for address in ("/g/board/p/salaries/history/", wiki.sheet.get_absolute_url(), thread.get_absolute_url()):
        assert (gains.get(address, follow=True).status_code, loses.get(address).status_code) == (200, 404)
    for word, found in (("popcorn", "/p/budget/"), ("liquorice", f"/t/{thread.pk}/"), ("pay", f"/r/{wiki.sheet.pk}/")):
        assert found in gains.get("/search/", {"q": word}).text
        assert found not in loses.get("/search/", {"q": word}).text


def test_addresses_and_links_follow_for_those_who_may_read_and_tell_others_nothing(wiki, as_):
    owner, member = as_(wiki.owner), as_(wiki.member)
    move(owner)
    create_page(wiki.owner, wiki.group, title="Budget")
    assert owner.get("/g/film-club/p/budget/").url == "/g/board/p/budget/"
    assert member.get("/g/film-club/p/budget/").status_code == 404
    page, file = links_on(member, "/g/film-club/p/rules/")
    assert (owner.get(page).url, member.get(page).status_code) == ("/g/board/p/budget/", 404)
    assert file == wiki.sheet.get_absolute_url()
    assert not re.search("board|4711", member.get("/g/film-club/p/rules/").context["html"])
    assert links_on(owner, "/g/board/p/budget/") == [f"/p/{wiki.rules.pk}/"]
    assert links_on(owner, "/g/board/p/salaries/") == ["/g/board/p/budget/"]


def test_a_purge_that_outlasts_its_request_leaves_the_trash_at_once_and_ends_in_the_job(wiki, as_, monkeypatch):
    monkeypatch.setattr(purging, "finishes_in_request", lambda work: False)
    monkeypatch.setattr(purging, "enqueue", lambda name: None)
    owner = as_(wiki.owner)
    trash_page(wiki.owner, wiki.budget)
    assert not owner.post("/g/film-club/trash/empty/", follow=True).context["rows"]
    assert owner.post(f"/g/film-club/trash/pages/{wiki.budget.pk}/").status_code == 404
    list(purging.delete_purged())
    assert (Page.with_trash.count(), Resource.with_trash.count(), Thread.objects.count()) == (1, 0, 0)
