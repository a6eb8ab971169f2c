import shutil
import zipfile

import pytest

from tests.support.live import LiveSite

CONTENT = """
    from datetime import timedelta
    from django.core.files.base import ContentFile
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources.actions import create_folder, upload
    from wiki.resources.trash import delete
    from wiki.threads.actions import start_thread
    user = User.objects.get(username="keeper")
    group = create_group(user, name="Club", edit_window=timedelta(minutes=15))
    start_thread(user, group, title="Héllo", text="Words 电影", files=[ContentFile(b"notes", "a.txt")])
    page = create_page(user, group, title="Films")
    create_folder(user, page, "", "Empty")
    upload(user, page, "", ContentFile(b"reel", ".Häxan.bin"))
    delete(user, [upload(user, page, "", ContentFile(b"years of work", "thesis.txt"))])
"""
FINGERPRINT = """
    from pprint import pprint  # It sorts keys, whose order PostgreSQL does not keep.
    for model in (User, Group, Membership, Thread, Post, Attachment, Page, Revision, Impression):
        pprint(list(model._base_manager.order_by("pk").values_list()))
    for row in (*Resource.objects.order_by("pk"), *Attachment.objects.all()):
        print(row.file.is_dir() or row.file.read_bytes())
    from wiki.resources.storage import trashed
    print([trashed(row.pk).read_bytes() for row in Resource.with_trash.exclude(trashed=None)])
    from wiki.search.query import search
    print(search(User.objects.get(), "电影"))
"""


@pytest.fixture(scope="module")
def archive(live_site, tmp_path_factory):
    live_site.add_user("keeper")
    live_site.shell(CONTENT)
    path = tmp_path_factory.mktemp("backup") / "site.zip"
    live_site.manage("backup", path)
    return path


def test_a_running_site_comes_back_whole_and_goes_on(live_site, archive, tmp_path):
    copy = LiveSite(tmp_path)
    copy.data.mkdir(mode=0o755)
    copy.manage("restore", archive)
    assert [path.stat().st_mode & 0o007 for path in (copy.data, copy.data / "secret_key")] == [0, 0]
    assert copy.shell(FINGERPRINT) == live_site.shell(FINGERPRINT)
    assert copy.shell("print(Group.objects.create(slug='next').pk)") == "2"
    with pytest.raises(AssertionError, match="already has content"):
        copy.manage("restore", archive)


def test_every_rows_file_is_in_the_archive(archive):
    with zipfile.ZipFile(archive) as opened:
        assert {b"notes", b"reel", b"years of work"} <= set(map(opened.read, opened.namelist()))
    assert archive.stat().st_mode & 0o077 == 0


def test_a_site_moves_to_postgresql_and_back(live_site, archive, tmp_path, postgres_url):
    there, back = LiveSite(tmp_path / "there", DATABASE_URL=postgres_url), LiveSite(tmp_path / "back")
    there.manage("restore", archive)
    there.manage("backup", tmp_path / "again.zip")
    back.manage("restore", tmp_path / "again.zip")
    assert there.shell(FINGERPRINT) == back.shell(FINGERPRINT) == live_site.shell(FINGERPRINT)


def test_a_backup_replaces_only_a_backup_holds_no_other_and_misses_no_app(live_site, archive):
    with pytest.raises(AssertionError, match="not an earlier backup"):
        live_site.manage("backup", live_site.data / "waypost.sqlite3")
    for name in ("old.zip", "new.zip"):
        shutil.copy(archive, live_site.data / name)
    LiveSite(live_site.data.parent, WAYPOST_WITHOUT="wiki.messaging").manage("backup", live_site.data / "new.zip")
    with zipfile.ZipFile(live_site.data / "new.zip") as new:
        assert "tables/wiki_messaging.message.jsonl" in new.namelist() and "files/old.zip" not in new.namelist()


def flip_a_byte(path):
    path.write_bytes(path.read_bytes().replace(b"reel", b"real"))


def adding(name, content):
    def add(path):
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content())

    return add


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (flip_a_byte, "checksum"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "damaged"),
        (adding("files/../../escaped", lambda: b"x"), "outside its folder"),
        (adding("files/zeros", lambda: bytes(120 * 1024**2)), "expands"),
    ],
)
def test_a_bad_archive_is_refused_before_anything_changes(archive, tmp_path, spoil, message):
    bad, site = tmp_path / "bad.zip", LiveSite(tmp_path)
    bad.write_bytes(archive.read_bytes())
    spoil(bad)
    with pytest.raises(AssertionError, match=message):
        site.manage("restore", bad)
    assert site.shell("from django.db import connection; print(connection.introspection.table_names())") == "[]"
    assert not (site.data / "resources").exists()
