import html
import re

import pytest
from django.core.files.base import ContentFile

from tests.support import squeezed
from wiki.groups.actions import create_group, update_group
from wiki.models import Page, Resource
from wiki.pages.actions import create_page, edit_page, restore_page, trash_page
from wiki.resources.actions import upload


@pytest.fixture
def page(cast):
    return create_page(cast.owner, cast.group, title="Rules", text="Be **kind**.")


def edit(client, page, text, base):
    return client.post(page.get_absolute_url() + "edit/", {"text": text, "base": base, "kind": "standard"})


def test_reverting_adds_a_revision(cast, as_, page):
    client = as_(cast.member)
    edit(client, page, "Be rude.", 1)
    assert "<strong>kind</strong>" in client.post(page.get_absolute_url() + "history/1/revert/", follow=True).text
    assert page.revisions.count() == 3


def test_a_conflicting_save_loses_neither_text(cast, as_, page):
    edit(as_(cast.owner), page, "Be first.", 1)
    response = edit(as_(cast.member), page, "Be second.", 1)
    assert response.status_code == 409
    assert "Be first." in response.text and "Be second." in response.text


def test_scripts_stay_text(cast, as_, page):
    edit(as_(cast.owner), page, "<script>alert(1)</script> [x](javascript:alert(1))", 1)
    html = as_(cast.owner).get(page.get_absolute_url()).text
    assert "<script>alert" not in html and 'href="javascript' not in html


def show(client, page):
    return client.get(page.get_absolute_url(), follow=True).text


def test_two_saves_in_one_moment_are_merged_and_both_are_in_history(cast, as_, page):
    edit(as_(cast.owner), page, "Arrive early.\nBe **kind**.", 1)
    edit(as_(cast.member), page, "Be **kind**.\r\nNo spoilers.", 1)
    page.refresh_from_db()
    assert page.text == "Arrive early.\nBe **kind**.\nNo spoilers."
    assert [revision.author for revision in page.revisions.order_by("number")] == [cast.owner, cast.owner, cast.member]
    assert "<ins>\nNo spoilers.</ins>" in as_(cast.owner).get(page.get_absolute_url() + "history/3/changes/").text


def test_a_setting_left_alone_keeps_what_someone_else_chose(cast, as_, page):
    edit_page(cast.owner, page, text=page.text, base=1, tags=["House Rules"], language="fr")
    form = {"text": "Be kinder.", "base": 1, "tags": "", "initial-tags": "", "language": "", "initial-language": ""}
    client = as_(cast.member)
    assert 'lang="fr"' in client.post(page.get_absolute_url() + "edit/", form, follow=True).text
    assert ">Rules<" in client.get("/g/film-club/pages/", {"tag": "house rules"}).text
    assert ">Rules<" not in client.get("/g/film-club/pages/", {"tag": "other"}).text


def test_a_link_is_red_just_while_its_page_is_missing(cast, as_):
    client, home = as_(cast.member), create_page(cast.owner, cast.group, title="Home", text="[[old_schedule]]")
    assert 'class="missing"' in show(client, home)
    schedule = create_page(cast.owner, cast.group, title="Old Schedule")
    assert f'<a href="{schedule.get_absolute_url()}">old_schedule</a>' in show(client, home)
    client.post(schedule.get_absolute_url() + "delete/")
    assert 'class="missing"' in show(client, home)
    assert client.get(schedule.get_absolute_url()).status_code == 404
    client.post(f"/g/film-club/trash/pages/{schedule.pk}/")
    assert 'class="missing"' not in show(client, home)


def test_renaming_keeps_addresses_links_and_backlinks(cast, as_, page):
    client, home = as_(cast.member), create_page(cast.owner, cast.group, title="Home", text="[[Rules]]")
    client.post(page.get_absolute_url() + "rename/", {"title": "House rules"})
    assert client.get("/g/film-club/p/rules/").url == "/g/film-club/p/house-rules/"
    assert '<a href="/g/film-club/p/house-rules/">Rules</a>' in show(client, home)
    assert ">Home</a></div>" in squeezed(client.get("/g/film-club/p/house-rules/links/").text)
    assert "Renamed from" in client.get("/g/film-club/pages/changes/").text
    assert "already a page" in client.post(home.get_absolute_url() + "rename/", {"title": "house_RULES"}).text


def test_a_page_whose_title_was_taken_comes_back_beside_it(cast, page):
    trash_page(cast.member, page)
    create_page(cast.owner, cast.group, title="Rules")
    assert restore_page(cast.member, Page.with_trash.get(pk=page.pk)).title == "Rules (2)"


def test_an_embed_appears_when_its_file_does(cast, as_, page):
    home = create_page(cast.owner, cast.group, title="Home", text="((resource:Rules:Price (1999).txt|Price))")
    assert 'class="missing"' in show(as_(cast.member), home)
    upload(cast.owner, page, "", ContentFile(b"<$12>", "Price (1999).txt"))
    assert "&lt;$12&gt;" in show(as_(cast.member), home)
    trash_page(cast.owner, page)
    assert "$12" not in show(as_(cast.member), home)
    assert not Resource.objects.visible_to(cast.owner).exists()


def test_a_link_to_another_group_tells_nothing_of_it(cast, as_, page):
    other = create_group(cast.outsider, name="Other")
    link = create_page(cast.outsider, other, title="Out", text="[[Film Club@Rules|x]] [[Film Club@Rulez|x]]")
    real, unreal = (html.unescape(url) for url in re.findall('<a href="(.*?)">', link.html))
    assert real == unreal.replace("Rulez", "Rules")
    assert as_(cast.outsider).get(real).status_code == 404
    assert as_(cast.member).get(real).url == page.get_absolute_url()


def test_a_link_finds_a_group_by_any_of_its_names_and_prefers_the_readers_own(cast, as_, page):
    public, own = create_group(cast.owner, name="Crew", join_rule="open"), create_group(cast.member, name="Crew")
    rotas = [create_page(group.owner, group, title="Rota").get_absolute_url() for group in (public, own)]
    update_group(cast.member, own, name="Night shift")
    text = f"[[Crew@Rota|x]] [[Night Shift@Rota|x]] [[{own.slug}@Rota|x]]"
    links = create_page(cast.owner, cast.group, title="Out", text=text)
    urls = [html.unescape(url) for url in re.findall('<a href="(.*?)">', links.html)]
    assert [as_(cast.member).get(url).get("Location") for url in urls] == [rotas[1]] * 3
    assert [as_(cast.outsider).get(url).get("Location") for url in urls] == [rotas[0], None, None]


def test_aliases_lead_on_and_never_loop(cast, as_, page):
    alias = create_page(cast.owner, cast.group, title="Laws", text="[[Rules]]", kind="alias")
    loop = create_page(cast.owner, cast.group, title="Loop", text="Loop", kind="alias")
    assert "<strong>kind</strong>" in show(as_(cast.member), alias)
    assert "Led here from" in show(as_(cast.member), loop)


def test_too_long_a_text_is_refused_and_handed_back(cast, as_, page):
    text = "x" * (512 * 1024 + 1)
    response = edit(as_(cast.member), page, text, 1)
    assert "at most" in response.text and text in response.text
