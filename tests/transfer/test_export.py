import io
import json
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.management import CommandError
from django.urls import reverse
from PIL import Image

from wiki.models import Group, Page, Post, Profile, Resource
from wiki.pages import actions as pages
from wiki.resources import actions as resources
from wiki.resources import artwork, organising
from wiki.resources.locations.photos import GPS
from wiki.resources.models import FormerPath
from wiki.threads import actions as threads
from wiki.threads import answers, reactions
from wiki.transfer.exporting import Export
from wiki.transfer.report import Report


def photo():
    exif, encoded = Image.Exif(), io.BytesIO()
    exif[GPS] = {1: "N"}
    Image.new("RGB", (8, 8)).save(encoded, "JPEG", exif=exif)
    return encoded.getvalue()


@pytest.fixture
def club(cast):
    page = pages.create_page(cast.owner, cast.group, title="Old", text="one", tags=["a"], language="fr")
    page = pages.edit_page(cast.member, page, text="''two'' [[Films]]", base=1, reason="why", format="wikitext")
    page = pages.rename_page(cast.owner, page, "Café / 映画?")
    films = pages.create_page(cast.owner, cast.group, title="Films", kind="media_list")
    resources.ensure_folders(cast.owner, films, "Silent/Empty")
    file = resources.upload(cast.member, films, "Silent", ContentFile(photo(), "Ocean's.jpg"))
    resources.describe(cast.owner, file, "A heist")
    artwork.set_poster(file, photo())
    thread = threads.start_thread(cast.member, cast.group, title="Hi", text="*a*", files=[ContentFile(b"x", "x.txt")])
    threads.delete_post(cast.owner, threads.comment(cast.member, thread, text="regretted"))
    threads.vote(cast.member, threads.comment(cast.owner, thread, text="b"), 1)
    threads.discuss_page(cast.member, page, text="About the page")
    return cast.group


def contents(group):
    page_fields = ("title", "slug", "kind", "format", "text", "tags", "language", "former_names__key")
    return [
        (group.name, group.owner, group.join_rule, group.member_level, group.voting, group.created),
        set(group.memberships.values_list("user", "status", "moderator", "since")),
        list(group.pages.order_by("slug").values_list(*page_fields)),
        *(
            [
                list(page.revisions.order_by("number").values_list("text", "format", "author", "reason", "created")),
                {(r.path, r.description, r.author, bool(r.poster), r.has_file and r.file.read_bytes()) for r in files},
            ]
            for page in group.pages.order_by("slug")
            for files in [page.resources.all()]
        ),
        *(
            (thread.title, str(thread.page), thread.replies, post.number, post.text, post.score, post.created, files)
            for thread in group.threads.order_by("pk")
            for post in thread.posts.order_by("number")
            for files in [[(file.name, file.file.read_bytes()) for file in post.attachments.all()]]
        ),
    ]


@pytest.mark.parametrize("name", ["club", "club.zip"])
def test_an_export_imports_back_unchanged(run, club, tmp_path, name):
    run("export_group", club.slug, tmp_path / name)
    run("import_markdown", tmp_path / name)
    assert contents(Group.objects.exclude(pk=club.pk).get()) == contents(club)
    assert "Added nothing" in run("import_markdown", tmp_path / name)


def test_an_edited_page_comes_back_as_a_new_revision(run, club, tmp_path):
    run("export_group", club.slug, tmp_path / "club")
    (tmp_path / "club/pages/films.md").write_text("Edited")
    (tmp_path / "club/pages/stray.md").write_text("New")
    assert "stray.md: is not listed" in run("import_markdown", tmp_path / "club")
    page = Group.objects.exclude(pk=club.pk).get().pages.get(title="Films")
    assert (page.text, page.revision) == ("Edited", 2)


def test_the_owner_downloads_it_without_what_members_withheld(club, cast, as_):
    client, url = as_(cast.owner), reverse("wiki:group_export", args=[club.slug])
    assert url in client.get(reverse("wiki:group_edit", args=[club.slug])).text
    archive = zipfile.ZipFile(io.BytesIO(client.post(url).getvalue()))
    assert archive.read("pages/café-映画.wiki") == b"''two'' [[Films]]"
    assert GPS not in Image.open(archive.open("media/films/Silent/Ocean's.jpg")).getexif()
    assert not any(b"regretted" in archive.read(name) for name in archive.namelist())


def test_on_another_site_namesakes_get_nothing(run, club, cast, as_, tmp_path, settings):
    run("export_group", club.slug, tmp_path / "club")
    settings.SECRET_KEY = "another site's"
    run("import_markdown", tmp_path / "club")

    copy = Group.objects.exclude(pk=club.pk).get()
    assert copy.owner == cast.admin
    assert as_(cast.member).get(copy.get_absolute_url()).status_code == 404
    assert not copy.threads.get(title="Hi").author.has_usable_password()


def test_an_altered_manifest_grants_nothing_and_reads_nothing(run, club, tmp_path):
    run("export_group", club.slug, tmp_path / "club")
    (tmp_path / "secret").write_text("secret")
    manifest = json.loads((file := tmp_path / "club/waypost-group.json").read_text())
    manifest["people"].append({"key": "k", "username": "eve", "admin": True, "password": "md5$a$b", "email": "e@a.b"})
    manifest["group"]["pages"][0]["files"] = [
        {"path": "stolen", "source": "../secret"},
        {"path": "stolen too", "source": str(tmp_path / "secret")},
        {"path": "../escaped", "source": "waypost-group.json"},
    ]
    file.write_text(json.dumps(manifest))
    run("import_markdown", tmp_path / "club")

    eve = User.objects.get(username="eve-imported")
    assert (eve.is_superuser, eve.has_usable_password(), eve.email) == (False, False, "")
    assert not Resource.objects.filter(name__regex="stolen|escaped").exists()
    file.write_text('{"format": 2}')
    with pytest.raises(CommandError, match="newer Waypost"):
        run("import_markdown", tmp_path / "club")


def test_links_by_address_follow_the_import(run, club, cast, tmp_path, settings):
    def links(group, home=""):
        thread, file = group.threads.get(title="Hi"), Resource.objects.items().get(page__group=group)
        attachment = thread.posts.get(number=0).attachments.get()
        return (
            f"[t]({home}/t/{thread.pk}/#post-2) ![f](/r/{file.pk}/file/) [a](/attachments/{attachment.pk}/) "
            f"{home}/g/{group.slug}/p/films/ [[{group.slug}@Films|x]] https://forum.invalid/t/1/ [gone](/t/999999/)"
        )

    settings.WAYPOST_URL = "https://wiki.invalid"
    pages.create_page(cast.owner, club, title="Links", text=links(club, settings.WAYPOST_URL))
    threads.start_thread(cast.owner, club, title="Links", text=links(club))
    run("export_group", club.slug, tmp_path / "club")
    assert "Links: links to /t/999999/, which is not in the export" in run("import_markdown", tmp_path / "club")
    assert "Added nothing" in run("import_markdown", tmp_path / "club")

    copy = Group.objects.exclude(pk=club.pk).get()
    page = copy.pages.get(title="Links")
    assert page.text == page.revisions.get().text == links(copy, settings.WAYPOST_URL)
    assert copy.threads.get(title="Links").posts.get().text == links(copy)
    assert f"/t/{copy.threads.get(title='Hi').pk}/" in page.html


def test_links_and_embeds_keep_their_meaning_through_renames_and_reused_names(run, cast, as_, tmp_path):
    owner, group = cast.owner, cast.group
    album = pages.create_page(owner, group, title="Album")
    holiday = pages.create_page(owner, group, title="Holiday")
    files = [resources.upload(owner, holiday, "", ContentFile(photo(), name)) for name in ("a.jpg", "b.jpg")]
    Page.objects.filter(pk=album.pk).update(slug="album-2")
    pages.edit_page(owner, holiday, text="![](a.jpg) ![](b.jpg) [[Album]]", base=1)
    threads.start_thread(owner, group, title="See", text="[[Album]]")
    organising.rename(owner, {files[0]: "beach.jpg"})
    organising.move(owner, [files[1]], album, "")
    resources.upload(owner, holiday, "", ContentFile(photo(), "a.jpg"))
    pages.rename_page(owner, album, "Pictures")
    pages.create_page(owner, group, title="Album")

    run("export_group", group.slug, tmp_path / "club")
    for _ in range(2):
        run("import_markdown", tmp_path / "club")
    copy, client = Group.objects.exclude(pk=group.pk).get(), as_(owner)
    html, pictures = copy.pages.get(title="Holiday").html, copy.pages.get(title="Pictures")
    embedded = {file.name for file in Resource.objects.filter(page__group=copy) if f"/r/{file.pk}/" in html}
    assert embedded == {"beach.jpg", "b.jpg"} and pictures.get_absolute_url() in html
    assert pictures.get_absolute_url() in client.get(copy.threads.get().get_absolute_url()).text
    assert pictures.former_names.get().slug == "album-2"
    assert FormerPath.objects.filter(page__group=copy).count() == 2


def test_a_thread_with_a_thousand_authors_exports(run, cast, tmp_path):
    thread = threads.start_thread(cast.owner, cast.group, title="Roll call", text="Who is here?")
    people = User.objects.bulk_create(User(username=f"person{number}") for number in range(1001))
    Post.objects.bulk_create(Post(thread=thread, number=n, author=one, text="Me") for n, one in enumerate(people, 1))
    run("export_group", cast.group.slug, tmp_path / "club")
    assert len(json.loads((tmp_path / "club/waypost-group.json").read_text())["people"]) > 1001


def test_an_export_starts_before_it_has_read_the_whole_group(club):
    export = Export(club, Report())
    assert next(iter(export))[0].startswith("pages/") and len(export.paths) == 1


def test_tags_answers_reactions_and_pictures_come_back(run, cast, tmp_path):
    thread = threads.start_thread(cast.member, cast.group, title="Which?", text="Well?", tags=["gear, night"])
    reply = threads.comment(cast.member, thread, text="This")
    answers.mark_answer(cast.member, thread, reply.number)
    reactions.react(cast.owner, reply, "🎉", on=True)
    threads.edit_post(cast.owner, reply, text="That")
    cast.group.set_picture(photo())
    Profile.objects.create(user=cast.member, name="Mia")
    run("export_group", cast.group.slug, tmp_path / "club.zip")
    User.objects.filter(pk=cast.member.pk).delete()
    run("import_markdown", tmp_path / "club.zip")
    group = Group.objects.exclude(pk=cast.group.pk).get()
    copy = group.threads.get()
    answer = copy.posts.get(number=copy.answer)
    assert sorted(map(str, copy.tags.all())) == ["gear", "night"] and group.picture_file.is_file()
    assert (answer.text, answer.moderator, answer.author.wiki_profile.name) == ("That", cast.owner, "Mia")
    assert list(answer.reactions.values_list("user", "emoji")) == [(cast.owner.pk, "🎉")]
