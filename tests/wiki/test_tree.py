import random
import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.management import call_command

from wiki.home.purging import purge_page
from wiki.models import Page, Token
from wiki.pages import actions, arranging, front, links, navigation, tree
from wiki.resources.actions import upload

GROUP = "/g/film-club/"


@pytest.fixture
def add(cast):
    def add(title, parent=None, text=""):
        return actions.create_page(cast.owner, cast.group, title=title, parent=parent, text=text)

    return add


def drawn(group):
    return " ".join("-" * depth + node.title for depth, node in tree.whole(group.pk))


def targets(page):
    return re.findall(r'href="([^"]*)"', links.current_html(Page.objects.get(pk=page.pk)))


def test_a_page_shows_the_tree_folded_around_it_with_its_trail_and_neighbours(cast, as_, add):
    noir, westerns = add("Noir"), add("Westerns")
    add("Laura", add("Forties", noir))
    fifties = add("Fifties", noir)
    add("Shane", westerns)
    text = as_(cast.member).get(fifties.get_absolute_url()).text
    assert "Westerns" in text
    assert "Shane" not in text
    assert re.search(r'rel="prev"\s+href="([^"]*)"', text)[1] == GROUP + "p/laura/"
    assert re.search(r'rel="next"\s+href="([^"]*)"', text)[1] == GROUP + "p/westerns/"
    assert "Shane" in as_(cast.member).get(GROUP + "pages/branch/", {"under": westerns.pk}).json()["html"]


def test_a_long_level_is_cut_on_both_sides_of_the_page(cast, as_):
    rows = (Page(group=cast.group, title=f"P{n}", slug=f"p{n}", position=n) for n in range(300))
    Page.objects.bulk_create(rows)
    text = as_(cast.member).get(GROUP + "p/p150/").text
    assert text.count("data-page=") == 2 * navigation.NEIGHBOURS + 1
    assert text.count("More pages") == 2
    assert ">P299<" in as_(cast.member).get(GROUP + "pages/?page=2").text


def test_any_moves_leave_a_tree_that_next_and_previous_walk_whole(cast, add):
    chance, pages = random.Random(16), [add(f"P{number}") for number in range(8)]
    for _turn in range(40):
        page, other = chance.sample(pages, 2)
        arranging.step_page(cast.owner, page, chance.choice(arranging.Step.values))
        if other.pk not in [node.pk for _depth, node in tree.branch(page)]:
            arranging.place_beside(cast.owner, page, chance.choice(arranging.Side.values), other)
    titles = [node.title for _depth, node in tree.whole(cast.group.pk)]
    around = [navigation.Navigation(Page.objects.get(title=title)) for title in titles]
    assert sorted(titles) == [page.title for page in pages]
    assert [place.next and place.next["title"] for place in around] == [*titles[1:], None]
    assert [place.previous and place.previous["title"] for place in around] == [None, *titles[:-1]]


def test_arranging_refuses_a_circle_a_taken_title_and_a_repeat(cast, as_, add):
    first, second = add("A"), add("B")
    child, client = add("B", first), as_(cast.member)

    def arrange(page, **data):
        return client.post(f"{GROUP}pages/{page.pk}/arrange/", data).json().get("error", "")

    assert "under itself" in arrange(first, side="under", other=child.pk)
    assert "already a page" in arrange(second, step="in")
    assert arrange(second, step="up", shown=second.place) == ""
    assert "Look again" in arrange(second, step="down", shown=second.place)
    assert drawn(cast.group) == "B A -B"
    client.post(second.get_absolute_url() + "move/", {"side": "under", "other": child.pk})
    assert drawn(cast.group) == "A -B --B"


def test_pages_nest_only_so_deep(add, monkeypatch):
    monkeypatch.setattr(tree, "DEEPEST", 2)
    with pytest.raises(ValidationError, match="at most 2 deep"):
        add("C", add("B", add("A")))


def test_a_title_means_the_nearest_page_and_a_link_keeps_its_target(cast, add):
    noir, westerns = add("Noir"), add("Westerns")
    dark, dusty = add("Overview", noir), add("Overview", westerns)
    shane = add("Shane", westerns, "[[Overview]] [[Noir/Overview]]")
    assert targets(shane) == [dusty.get_absolute_url(), dark.get_absolute_url()]
    arranging.place_page(cast.owner, shane, noir)
    add("Overview", shane)
    assert targets(shane) == [dusty.get_absolute_url(), dark.get_absolute_url()]


def test_a_branch_goes_to_the_trash_and_comes_back_together(cast, as_, add):
    noir = add("Noir")
    forties, dropped = add("Forties", noir), add("Dropped", noir)
    add("Laura", forties)
    actions.trash_page(cast.owner, dropped)
    actions.trash_page(cast.owner, noir)
    assert [row.title for row in as_(cast.owner).get(GROUP + "trash/").context["rows"]] == ["Noir", "Dropped"]
    actions.restore_page(cast.owner, noir)
    assert drawn(cast.group) == "Noir -Forties --Laura"
    actions.trash_page(cast.owner, noir)
    purge_page(cast.owner, noir)
    actions.restore_page(cast.owner, dropped)
    assert drawn(cast.group) == "Dropped"
    assert Page.with_trash.count() == 1


def test_the_api_reads_and_sets_parent_and_position(cast, client, add):
    noir, laura = add("Noir"), add("Laura")
    token = {"Authorization": f"Bearer {Token.issue(cast.owner, 'Test', 'write')}"}

    def send(method, path, **data):
        headers = token | {"If-Match": client.get(f"/api/pages/{laura.pk}", headers=token)["ETag"]}
        return getattr(client, method)(path, data, content_type="application/json", headers=headers).json()

    made = send("post", "/api/groups/film-club/pages", title="Gilda", parent=noir.pk)
    assert (made["parent"], made["position"]) == (noir.pk, 0)
    send("patch", f"/api/pages/{laura.pk}", parent=noir.pk, position=0)
    assert drawn(cast.group) == "Noir -Laura -Gilda"
    assert send("patch", f"/api/pages/{laura.pk}", parent=None)["position"] == 1


def test_a_branch_prints_as_one_document(cast, as_, add):
    noir = add("Noir", text="# Noir\n\nShadows.")
    add("Laura", noir, "A portrait.")
    add("Shane", text="A stranger.")
    text = as_(cast.member).get(noir.get_absolute_url() + "print/").text
    assert text.index("Shadows.") < text.index("A portrait.")
    assert "A stranger." not in text
    assert text.count("<h1") == 2


def test_a_new_page_starts_from_a_template_and_shows_its_pictures(cast, as_, add):
    minutes, client = add("Minutes"), as_(cast.member)
    sheet = upload(cast.owner, minutes, "", ContentFile(b"x", "agenda.bin"))
    actions.edit_page(
        cast.owner, minutes, text="## Present\n\n((resource:agenda.bin|Agenda))", base=1, tags=["meeting"]
    )
    client.post(minutes.get_absolute_url() + "template/", {"on": ""})
    assert f"?template={minutes.pk}" in client.get(GROUP + "pages/new/").text
    address = f"{GROUP}pages/new/?template={minutes.pk}&parent={minutes.pk}"
    offered = client.get(address).context["form"].initial
    client.post(address, offered | {"title": "May"})
    may = Page.objects.get(title="May")
    assert (may.parent, may.tags, may.is_template) == (minutes, ["meeting"], False)
    assert targets(may) == [sheet.get_absolute_url()]


def test_the_tree_and_what_its_links_mean_survive_an_export(cast, add, tmp_path):
    laura = add("Laura")
    noir, westerns = add("Noir"), add("Westerns")
    add("Overview", noir)
    add("Overview", westerns)
    arranging.place_page(cast.owner, add("Shane", westerns, "[[Overview]]"), noir, 0)
    arranging.place_page(cast.owner, laura, noir)
    front.open_on(cast.owner, cast.group, noir)
    call_command("export_group", cast.group.slug, tmp_path / "club.zip")
    call_command("import_markdown", tmp_path / "club.zip")
    copy = Page.objects.exclude(group=cast.group).get(title="Shane")
    assert drawn(copy.group) == drawn(cast.group) == "Noir -Shane -Overview -Laura Westerns -Overview"
    assert targets(copy) == [copy.group.pages.get(parent__title="Westerns").get_absolute_url()]
    assert front.front_page_of(copy.group).title == "Noir"
