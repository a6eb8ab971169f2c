import errno
import io
import os
import threading
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from PIL import Image

from jobrunner.runs import Progress
from wiki.pages.actions import create_page, edit_page, trash_page
from wiki.resources import disks, mounts, organising, pictures, storage, texts, trash
from wiki.resources.actions import ensure_folders, upload
from wiki.threads.actions import start_thread


@pytest.fixture
def page(cast):
    return create_page(cast.owner, cast.group, title="Films", kind="media_list")


def test_a_file_keeps_its_name_in_its_subfolder_and_shows_in_each_view(cast, as_, page, settings):
    client, url = as_(cast.member), page.get_absolute_url()
    client.post(url + "files/new-folder/", {"name": "Silent"})
    client.post(url + "files/upload/", {"folder": "Silent", "files": ContentFile(b"reel", "Häxan's.mp4")})
    assert (settings.WAYPOST_DATA / f"resources/{page.pk}/Silent/Häxan's.mp4").read_bytes() == b"reel"
    for view in ("list", "grid", "detail"):
        assert "Häxan&#x27;s" in client.get(url, {"folder": "Silent", "view": view}).text


def test_an_upload_never_overwrites(cast, as_, page):
    first = upload(cast.owner, page, "", ContentFile(b"first", "a.txt"))
    url = page.get_absolute_url() + "files/upload/"
    assert "already has" in as_(cast.member).post(url, {"files": ContentFile(b"second", "a.txt")}, follow=True).text
    assert first.file.read_bytes() == b"first"


@pytest.mark.parametrize("folder", ["..", "../1", "/etc", "missing", "\0"])
def test_a_folder_that_is_not_the_pages_own_is_not_found(cast, as_, page, folder):
    assert as_(cast.owner).get(page.get_absolute_url(), {"folder": folder}).status_code == 404


@pytest.mark.parametrize(
    ("header", "status", "body"),
    [
        ("bytes=0-0", 206, b"0"),
        ("bytes=0-", 206, b"0123456789"),
        ("bytes=7-99", 206, b"789"),
        ("bytes=-2", 206, b"89"),
        ("bytes=10-", 416, b""),
        ("lines=1-2", 200, b"0123456789"),
    ],
)
def test_players_can_seek(cast, as_, page, header, status, body):
    resource = upload(cast.owner, page, "", ContentFile(b"0123456789", "a.mp4"))
    response = as_(cast.member).get(f"/r/{resource.pk}/file/", headers={"Range": header})
    assert (response.status_code, b"".join(response)) == (status, body)


@pytest.fixture
def add(cast, page):
    def add(path, content=b"x"):
        folder, _, name = path.rpartition("/")
        return upload(cast.owner, page, ensure_folders(cast.owner, page, folder), ContentFile(content, name))

    return add


@pytest.fixture
def organise(cast, as_, page):
    def organise(task, chosen, **answer):
        data = {"task": task, "chosen": [row.pk for row in chosen], "answered": ""} | answer
        return as_(cast.member).post(page.get_absolute_url() + "files/organise/", data, follow=True).text

    return organise


def tree(page):
    """The page's files, on which the rows and the disk must agree."""
    root = storage.root(page.pk)
    on_disk = {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("*") if file.is_file()}
    assert {row.path for row in page.resources.items()} == set(on_disk)
    return on_disk


def send(client, page, path, content=b"x"):
    url = f"{page.get_absolute_url()}files/upload-one/?{urlencode({'path': path})}"
    return client.post(url, content, content_type="application/octet-stream")


@pytest.mark.parametrize(
    "name", ["Ocean's.txt", "写真.txt", "Ame\u0301lie.txt", "needs_description.txt", "a|b:(#%.txt"]
)
def test_any_ordinary_name_can_be_uploaded_viewed_and_embedded(cast, as_, page, name):
    client = as_(cast.member)
    answer = send(client, page, f"needs_description/{name}", b"the content").json()
    assert "the content" in client.get(answer["url"]).text
    assert "the content" in edit_page(cast.owner, page, text=answer["markup"], base=1).html


@pytest.mark.parametrize("path", ["../a", "a/../../b", "a//b", "..", "a\0", "x" * 300])
def test_no_name_escapes_its_folder(cast, as_, page, path):
    assert send(as_(cast.member), page, path).status_code == 400
    assert tree(page) == {}


def test_limits_give_their_reason(cast, as_, page, settings, add):
    settings.WAYPOST_MAX_UPLOAD_BYTES, settings.WAYPOST_GROUP_QUOTA_BYTES = 10, 15
    add("first", b"x" * 10)
    assert "larger than the limit of 10" in send(as_(cast.member), page, "a", b"x" * 11).json()["error"]
    assert "quota of 15" in send(as_(cast.member), page, "a", b"x" * 6).json()["error"]


def test_a_clash_undoes_the_whole_rename(page, add, organise):
    a, b, _ = add("a", b"1"), add("b", b"2"), add("c", b"3")
    assert "already has" in organise("rename", [a, b], **{f"name-{a.pk}": "z", f"name-{b.pk}": "c"})
    assert tree(page) == {"a": b"1", "b": b"2", "c": b"3"}


def test_a_folder_moves_with_its_contents_but_not_its_case_twin(cast, page, add, organise):
    inner, _ = add("Old/Deep/a", b"1"), add("old/Deep/a", b"2")
    other, folder = create_page(cast.owner, cast.group, title="Other"), page.resources.get(name="Old")
    assert "inside itself" in organise("move", [folder], to=f"{page.pk}/Old/Deep")
    organise("move", [folder], to=f"{other.pk}/")
    assert (tree(page), tree(other)) == ({"old/Deep/a": b"2"}, {"Old/Deep/a": b"1"})
    assert other.resources.items().get() == inner


def test_a_copy_beside_its_original_is_numbered(page, add, organise):
    add("F/G/a.txt")
    organise("copy", page.resources.filter(name="F"), to=f"{page.pk}/")
    assert set(tree(page)) == {"F/G/a.txt", "F (2)/G/a.txt"}


def test_the_trash_gives_a_folder_back_without_overwriting(cast, as_, page, add, organise):
    old, folder = add("F/a", b"old"), page.resources.get(name="F")
    organise("delete", [folder])
    assert as_(cast.member).get(old.file_url).status_code == 404
    add("F/a", b"new")
    as_(cast.member).post(f"/g/film-club/trash/files/{folder.pk}/")
    assert tree(page) == {"F/a": b"new", "F (2)/a": b"old"}


def test_emptying_the_trash_frees_the_disk(cast, as_, add, organise, django_capture_on_commit_callbacks):
    gone = add("a")
    organise("delete", [gone])
    assert storage.trashed(gone.pk).exists()
    with django_capture_on_commit_callbacks(execute=True):
        as_(cast.owner).post("/g/film-club/trash/empty/")
    assert not storage.trashed(gone.pk).exists()


def test_sorting_and_filtering(cast, as_, page, add):
    add("part 10", b"1"), add("Part 2", b"123"), add("Épilogue", b"12")

    def names(**query):
        return [row.name for row in as_(cast.member).get(page.get_absolute_url(), query).context["resources"]]

    assert names() == ["Épilogue", "Part 2", "part 10"]
    assert names(sort="-size") == ["Part 2", "Épilogue", "part 10"]
    assert names(q="epi") == ["Épilogue"]


def test_two_edits_of_a_text_file_lose_neither(cast, as_, add):
    notes, client = add("notes.txt", b"one\r\n"), as_(cast.member)
    url = f"/r/{notes.pk}/edit/"
    version = client.get(url).context["form"].initial["version"]
    client.post(url, {"text": "first\n", "version": version})
    late = client.post(url, {"text": "second", "version": version})
    assert notes.file.read_bytes() == b"first\r\n"
    assert late.status_code == 409 and "first" in late.text and "second" in late.text


@pytest.mark.parametrize("name", ["a.html", "a.svg", "a.js"])
def test_uploads_never_run_as_the_site_even_behind_nginx(cast, as_, add, settings, name):
    settings.WAYPOST_ACCEL_PREFIX = "/_files"
    response = as_(cast.member).get(add(name).file_url)
    assert response["Content-Security-Policy"].startswith("sandbox;")
    assert "X-Accel-Redirect" not in response and "script" not in response["Content-Type"]


def test_nginx_gets_a_film_only_after_the_access_check(cast, as_, add, settings):
    settings.WAYPOST_ACCEL_PREFIX, film = "/_files", add("é ?.mp4")
    assert as_(cast.member).get(film.file_url)["X-Accel-Redirect"] == f"/_files{film.file.parent}/%C3%A9%20%3F.mp4"
    assert "X-Accel-Redirect" not in as_(cast.outsider).get(film.file_url)


@pytest.mark.parametrize("format", ["jpeg", "png", "webp", "tiff"])
def test_only_the_uploader_gets_a_photos_location(cast, as_, add, format):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0)}
    Image.new("RGB", (8, 4)).save(photo, format, exif=exif.tobytes())
    url = add(f"a.{format}", photo.getvalue()).file_url

    def location(user, query):
        return Image.open(io.BytesIO(b"".join(as_(user).get(url + query)))).getexif().get_ifd(0x8825)

    assert location(cast.owner, "?download")
    assert not location(cast.owner, "") and not location(cast.member, "?download")


@pytest.fixture
def disk(cast, page, settings, tmp_path):
    """A server folder, attached to the page, beside a file that must stay out of reach."""
    disk = tmp_path / "media" / "films"
    (disk / "Silent").mkdir(parents=True)
    (disk / "Silent" / "Greed.mp4").write_bytes(b"reel")
    (tmp_path / "secret").write_text("secret")
    (disk / "link").symlink_to(tmp_path / "secret")
    settings.WAYPOST_MOUNT_ROOTS, cast.owner.is_superuser = [disk.parent], True
    mounts.attach(cast.owner, page, str(disk))
    mounts.run(Progress())
    return disk


def test_a_server_folder_is_read_only_and_follows_the_disk(cast, as_, page, disk):
    film = page.resources.items().get()
    assert b"".join(as_(cast.member).get(film.file_url)) == b"reel"
    assert "read-only" in send(as_(cast.member), page, "a").json()["error"]
    (disk / "Silent" / "Greed.mp4").rename(disk / "Greed (1924).mp4")
    (disk / "New.mp4").write_bytes(b"new")
    mounts.run(Progress())
    assert {row.path: row == film for row in page.resources.items()} == {"Greed (1924).mp4": True, "New.mp4": False}


def test_a_missing_mount_deletes_nothing(cast, as_, page, disk):
    disk.rename(disk.with_name("away"))
    disk.mkdir()
    mounts.run(Progress())
    assert page.resources.count() == 2
    assert "Nothing has been forgotten" in as_(cast.member).get(page.get_absolute_url()).text


def test_only_folders_under_a_root_can_be_attached(cast, page, disk):
    with pytest.raises(ValidationError):
        mounts.attach(cast.owner, page, f"{disk}/../..")


def test_a_heic_photo_is_shown_as_a_jpeg_without_its_location(cast, as_, add):
    original = (Path(__file__).parent / "located.heic").read_bytes()
    photo = add("IMG_1.HEIC", original)
    assert pictures.opened(original).getexif().get_ifd(0x8825)
    for _visit in ("first", "from the copy"):
        response = as_(cast.member).get(photo.file_url + "?download")
        shown = Image.open(io.BytesIO(b"".join(response)))
        assert (shown.format, shown.size, shown.getexif().get_ifd(0x8825)) == ("JPEG", (64, 32), {})
        assert (response["Content-Type"], "IMG_1.jpg" in response["Content-Disposition"]) == ("image/jpeg", True)
    assert b"".join(as_(cast.owner).get(photo.file_url + "?download")) == original


def test_an_edited_text_file_leaves_its_earlier_version_in_the_trash(cast, page, add):
    notes = add("notes.txt", b"first")
    texts.rewrite(cast.member, notes, text="first", version=texts.version_of(b"first"))
    texts.rewrite(cast.member, notes, text="second", version=texts.version_of(b"first"))
    trash.restore(cast.member, trash.resources_of(cast.group).get())
    found = {row.name: row.file.read_text() for row in page.resources.all()}
    assert found == {"notes.txt": "second", "notes (2).txt": "first"}


def test_a_post_follows_the_pages_and_files_that_it_names(cast, as_):
    thread = start_thread(cast.owner, cast.group, title="Soon", text="[[Album]] ((resource:Album:a.png|A))")

    def shown():
        return as_(cast.member).get(thread.get_absolute_url()).context["posts"][0].post.html

    album = create_page(cast.owner, cast.group, title="Album")
    assert album.get_absolute_url() in shown()
    picture = upload(cast.owner, album, "", ContentFile(b"x", "a.png"))
    assert picture.file_url in shown()
    trash.delete(cast.owner, [picture])
    assert picture.file_url not in shown()
    trash_page(cast.owner, album)
    assert album.get_absolute_url() not in shown()


def test_a_song_leads_to_a_song_and_a_film_finds_its_subtitles(cast, as_, add):
    songs = [add(name) for name in ("01.mp3", "01.txt", "02.mp3")]
    assert as_(cast.member).get(songs[0].get_absolute_url()).context["following"] == songs[2]
    film, *_ = (add(name) for name in ("Film.mp4", "Film.EN.srt", "Film.fr.forced.srt"))
    assert [track.language for track, _label in as_(cast.member).get(film.get_absolute_url()).context["tracks"]] == [
        "EN",
        "fr",
    ]


def test_a_refused_upload_leaves_no_folders(cast, as_, page, settings):
    settings.WAYPOST_GROUP_QUOTA_BYTES = 1
    assert send(as_(cast.member), page, "New/Deep/big.bin", b"xx").status_code == 400 and not page.resources.exists()


def test_a_deep_grey_picture_keeps_its_shade():
    assert pictures.shrunk(Image.new("I;16", (4, 4), 20000)).getpixel((0, 0)) == (78, 78, 78)


def test_twins_in_a_renamed_server_folder_keep_their_rows(page, disk):
    (disk / "Set").mkdir()
    for name in "xy":
        (disk / "Set" / name).write_text("same")
        os.utime(disk / "Set" / name, (1, 1))
    mounts.run(Progress())
    before = set(page.resources.filter(folder="Set").values_list("pk", "name"))
    (disk / "Set").rename(disk / "Set2")
    mounts.run(Progress())
    assert len(before) == 2 and set(page.resources.filter(folder="Set2").values_list("pk", "name")) == before


def test_a_read_error_in_a_server_folder_hides_nothing(page, disk, monkeypatch):
    def scandir(path, real=os.scandir):
        if "Silent" in str(path):
            raise OSError(errno.EIO, "Input/output error")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    mounts.run(progress := Progress())
    assert page.resources.items().get().name == "Greed.mp4" and "Input/output error" in progress.errors[0]


def test_an_unchanged_server_folder_is_not_compared_row_by_row(page, disk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(mounts, "_changes", None)
        mounts.run(Progress())
    (disk / "Silent" / "Greed.mp4").write_bytes(b"a longer reel")
    mounts.run(Progress())
    assert page.resources.items().get().size == 13
    page.resources.items().delete()
    mounts.run(Progress())
    assert page.resources.items().get().size == 13


def test_a_hung_server_folder_holds_one_thread_and_pages_say_so(cast, as_, page, disk, monkeypatch):
    film, client, recovered, asked = page.resources.items().get(), as_(cast.member), threading.Event(), []
    monkeypatch.setattr(disks, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(os, "statvfs", lambda folder: (asked.append(folder), recovered.wait(30)))
    assert "cannot be reached" in client.get(page.get_absolute_url()).text
    assert "cannot be reached" in client.get(film.get_absolute_url()).text
    assert client.get(film.file_url).status_code == 404 and len(asked) == 1
    recovered.set()
    monkeypatch.undo()
    assert client.get(film.file_url).getvalue() == b"reel"


def test_a_large_server_folder_is_detached_in_batches(cast, as_, page, disk, monkeypatch):
    monkeypatch.setattr(mounts, "BATCH", 1)
    mounts.attach(cast.owner, page, "")
    assert "being detached" in as_(cast.member).get(page.get_absolute_url()).text and page.resources.count() == 1
    mounts.run(Progress())
    assert not page.resources.exists() and (disk / "Silent" / "Greed.mp4").exists()
    assert send(as_(cast.member), page, "a").status_code == 201


def test_an_upload_follows_a_folder_that_is_renamed_meanwhile(cast, page, add):
    class Arriving(ContentFile):
        def chunks(self):
            organising.rename(cast.member, {page.resources.get(name="Old"): "New"})
            yield b"late"

    add("Old/a")
    upload(cast.owner, page, "Old", Arriving(b"late", "b"))
    assert tree(page) == {"New/a": b"x", "New/b": b"late"}


def test_only_abandoned_parts_of_uploads_are_removed(add):
    add("a")
    old, new = (storage.staging_folder() / f".{name}.part" for name in ("old", "new"))
    old.touch(), new.touch(), os.utime(old, (1, 1))
    storage.remove_abandoned()
    assert list(storage.staging_folder().iterdir()) == [new]


def test_select_all_says_when_it_reaches_only_one_page(cast, as_, page, add, monkeypatch):
    add("a"), add("b"), add("c")
    assert "Select all" in as_(cast.member).get(page.get_absolute_url()).text
    monkeypatch.setattr("wiki.resources.listing.PER_PAGE", 2)
    assert "Select these 2 of 3" in as_(cast.member).get(page.get_absolute_url()).text
