"""A link or an embed keeps its meaning when its name is given to something else."""

from django.core.files.base import ContentFile

from wiki.pages import actions as pages
from wiki.resources import actions as resources
from wiki.resources.embedding import markup_for
from wiki.resources.organising import rename
from wiki.threads.actions import start_thread


def test_links_stay_with_a_renamed_page_when_its_title_is_reused(cast, as_):
    source = pages.create_page(cast.owner, cast.group, title="Index", text="[[Plan]]")
    thread = start_thread(cast.owner, cast.group, title="Hi", text="[[Plan]]")
    old = pages.rename_page(cast.owner, pages.create_page(cast.owner, cast.group, title="Plan"), "Old plan")
    new = pages.create_page(cast.owner, cast.group, title="Plan")
    later = pages.create_page(cast.owner, cast.group, title="Later", text="[[Plan]]")
    pages.edit_page(cast.owner, source, text="See [[Plan]]", base=1)
    client = as_(cast.member)
    for item, target in ((source, old), (thread, old), (later, new)):
        assert f'href="{target.get_absolute_url()}">Plan<' in client.get(item.get_absolute_url()).text
    assert list(client.get(f"{old.get_absolute_url()}links/").context["pages"]) == [source]


def test_a_restored_page_has_its_address_and_its_links_back(cast, as_):
    old = pages.create_page(cast.owner, cast.group, title="Plan")
    source = pages.create_page(cast.owner, cast.group, title="Index", text="[[Plan]]")
    pages.trash_page(cast.owner, old)
    new, client = pages.create_page(cast.owner, cast.group, title="Plan"), as_(cast.member)
    assert f'href="{new.get_absolute_url()}">Plan<' in client.get(source.get_absolute_url()).text
    assert pages.restore_page(cast.owner, old).title == "Plan (2)"
    assert client.get("/g/film-club/p/plan/").context["page"] == old
    assert 'href="/g/film-club/p/plan/">Plan<' in client.get(source.get_absolute_url()).text


def test_a_new_file_does_not_replace_a_renamed_one(cast, as_):
    page, client = pages.create_page(cast.owner, cast.group, title="Plan"), as_(cast.owner)
    first = resources.upload(cast.owner, page, "", ContentFile(b"1", "image.png"))
    text = markup_for(first)
    pages.edit_page(cast.owner, page, text=text, base=1)
    rename(cast.owner, {first: "map.png"})
    pasted = resources.upload(cast.owner, page, "", ContentFile(b"2", "image.png"), keep_both=True)
    namesake = resources.upload(cast.owner, page, "", ContentFile(b"3", "image.png"))
    pages.edit_page(cast.owner, page, text=text + markup_for(pasted), base=2)
    shown = client.get(page.get_absolute_url()).context["html"]
    assert [file.embedded_url in shown for file in (first, pasted, namesake)] == [True, True, False]
