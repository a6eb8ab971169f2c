"""What is made from a page or file follows it through edits, renames, moves and the trash."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from lxml import html

from jobrunner import runs
from wiki.home import purging
from wiki.models import Page, Thread
from wiki.notifications.actions import watch
from wiki.notifications.models import inbox_of
from wiki.pages import actions
from wiki.pages.links import current_html
from wiki.resources import organising, trash
from wiki.resources.actions import ensure_folders, upload
from wiki.search import query
from wiki.search.results import results
from wiki.threads.actions import comment, discuss_page, edit_post, start_thread


@pytest.fixture
def page(cast):
    return actions.create_page(cast.owner, cast.group, title="Rules", text="((resource:a.txt|A))", tags=["okapi"])


def shown(page):
    return current_html(Page.objects.get(pk=page.pk))


def found(user, words):
    return [result.title for result in results(query.search(user, words).hits, words)]


def unread(user):
    return [str(row) for row in inbox_of(user).filter(unread=True)]


def test_a_page_is_found_by_its_tags_and_by_the_files_that_it_shows_now(cast, page):
    file = upload(cast.owner, page, "", ContentFile(b"tapir", "a.txt"))
    runs.perform(runs.enqueue("search"))
    assert found(cast.member, "tapir") == found(cast.member, "okapi") == ["Rules"]
    trash.delete(cast.owner, [file])
    assert found(cast.member, "tapir") == []
    runs.perform(runs.enqueue("search"))
    assert (found(cast.member, "tapir"), found(cast.member, "okapi")) == ([], ["Rules"])


def test_an_embed_follows_its_file_until_that_is_deleted_or_replaced(cast, page):
    file = upload(cast.owner, page, "", ContentFile(b"tapir", "a.txt"))
    other = actions.create_page(cast.owner, cast.group, title="Other")
    organising.rename(cast.owner, {file: "b.txt"})
    assert "tapir" in shown(page)
    organising.move(cast.owner, [page.resources.get()], other, "")
    assert "tapir" in shown(page)
    trash.delete(cast.owner, [other.resources.get()])
    assert "tapir" not in shown(page)
    upload(cast.owner, page, "", ContentFile(b"ibex", "a.txt"))
    assert "ibex" in shown(page)


@pytest.mark.parametrize(
    "text",
    [
        '![x](my%20pic%20(2).png "Title")',
        "![x](<my pic (2).png>)",
        "![x][r]\n\n[r]: <./my pic (2).png>",
        "[x](<my pic (2).png>)",
    ],
)
def test_plain_markdown_reaches_a_pages_files(cast, page, text):
    file = upload(cast.owner, page, "", ContentFile(b"", "my pic (2).png"))
    assert file.get_absolute_url() in actions.edit_page(cast.owner, page, text=text, base=1).html


def test_a_markdown_file_shows_the_pictures_beside_it(cast, as_, page):
    folder = ensure_folders(cast.owner, page, "d")
    picture = upload(cast.owner, page, folder, ContentFile(b"", "x.png"))
    note = upload(cast.owner, page, folder, ContentFile(b"![x](x.png)", "readme.md"))
    assert f'src="{picture.file_url}' in as_(cast.member).get(note.get_absolute_url()).text


def test_a_discussion_follows_its_page(cast, as_, page):
    watch(cast.owner, page, on=True)
    url, client = discuss_page(cast.member, page, text="dugong").thread.get_absolute_url(), as_(cast.member)

    def traces():
        listed = "Laws" in client.get("/g/film-club/threads.atom").text
        return client.get(url).status_code, found(cast.member, "dugong"), listed, len(unread(cast.owner))

    page = actions.rename_page(cast.owner, page, "Laws")
    assert traces() == (200, ["Laws"], True, 1)
    actions.trash_page(cast.owner, page)
    assert traces() == (404, [], False, 0)
    page = actions.restore_page(cast.owner, Page.with_trash.get(pk=page.pk))
    assert traces() == (200, ["Laws"], True, 1)
    actions.trash_page(cast.owner, page)
    purging.purge_page(cast.owner, page)
    assert not Thread.objects.exists()


def test_history_shows_changed_settings_and_a_revert_undoes_them(cast, as_, page):
    actions.edit_page(cast.member, page, text=page.text, base=1, tags=[], kind="presentation", language="de")
    changes = html.fromstring(as_(cast.owner).get(page.revisions.get(number=2).get_absolute_url()).text)
    assert sorted(changes.xpath("//del/text()")) == ["Article", "okapi"]
    page = actions.revert_page(cast.owner, page.revisions.get(number=1))
    assert (page.kind, page.language, page.tags) == ("standard", "", ["okapi"])


def test_reading_a_thing_clears_its_notification_so_that_the_next_edit_is_told(cast, as_, page):
    watch(cast.member, page, on=True)
    thread = start_thread(cast.member, cast.group, title="Noir", text="Hi")
    comment(cast.owner, thread, text="Hello")
    actions.edit_page(cast.owner, page, text="Two", base=1)
    assert len(unread(cast.member)) == 2
    for item in (page, thread):
        as_(cast.member).get(item.get_absolute_url())
    assert unread(cast.member) == []
    actions.edit_page(cast.owner, page, text="Three", base=2)
    assert unread(cast.member) == ["owner edited “Rules”"]


def test_a_mention_added_by_an_edit_is_told_once(cast):
    post = start_thread(cast.owner, cast.group, title="Noir", text="Hi").posts.get()
    for text in ("Hi @member", "Hello @member"):
        edit_post(cast.owner, post, text=text)
    assert unread(cast.member) == ["owner mentioned you in “Noir”"]


def test_two_people_describing_a_file_lose_nothing(cast, as_, page):
    url = f"{upload(cast.owner, page, '', ContentFile(b'', 'a.bin')).get_absolute_url()}describe/"
    as_(cast.owner).post(url, {"description": "First", "initial-description": ""})
    clash = as_(cast.member).post(url, {"description": "Second", "initial-description": ""})
    assert clash.status_code == 409 and page.resources.get().description == "First" and "First</pre>" in clash.text
    as_(cast.member).post(url, dict(html.fromstring(clash.text).find(".//main//form").form_values()))
    assert page.resources.get().description == "Second"


def test_the_editor_is_told_of_a_taken_title(cast, as_, page):
    assert (
        "already a page"
        in as_(cast.member).get(reverse("wiki:page_titles", args=["film-club"]), {"q": "RULES"}).json()["taken"]
    )


@pytest.mark.parametrize(("title", "link"), [("Opus #5", "Opus #5"), ("Array[0]|x", "Array&#91;0&#93;&#124;x")])
def test_any_title_can_be_linked(cast, title, link):
    target = actions.create_page(cast.owner, cast.group, title=title)
    assert target.get_absolute_url() in actions.create_page(cast.owner, cast.group, title="A", text=f"[[{link}]]").html


def test_an_alias_leads_to_a_heading_or_another_group_and_cannot_loop(cast, as_, page):
    def lands(text):
        alias = actions.create_page(cast.owner, cast.group, title=f"A{Page.objects.count()}", text=text, kind="alias")
        return as_(cast.member).get(alias.get_absolute_url(), follow=True).redirect_chain[-1][0]

    assert lands("[[Rules#Two]]") == "/g/film-club/p/rules/?alias=a1#s-two"
    assert lands("[[Film Club@Rules|x]]") == "/g/film-club/p/rules/?alias="
    assert lands("[[Film Club@A3|itself]]") == "/g/film-club/p/a3/?alias="
