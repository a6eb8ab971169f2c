"""What release 0.1.0 (commit d3069cc) wrote opens whole. `version_1/content.txt` is what that release was given."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.live import LiveSite

FIXTURES = Path(__file__).with_name("version_1")
ROWS = """
    import json
    from django.apps import apps
    for label, columns in {columns}.items():
        rows = apps.get_model(label)._base_manager.order_by("pk").values_list(*columns)
        print(label, json.dumps(list(rows), default=str, sort_keys=True, ensure_ascii=False))
"""


def assert_whole(site):
    columns = json.loads((FIXTURES / "columns.json").read_text())
    assert site.shell(ROWS.format(columns=columns)) == (FIXTURES / "rows.txt").read_text().strip()
    with site:
        ada = site.session("ada")
        assert "Second draft" in ada.get(f"{site.url}/g/club/p/house-rules/").text
        assert ada.get(f"{site.url}/g/club/p/rules/").url.endswith("/house-rules/")
        assert "Héllo 电影" in ada.get(f"{site.url}/search/?q=projector").text
        assert ada.get(f"{site.url}/r/2/file/").content == b"reel"
        assert ada.get(f"{site.url}/attachments/1/").content == b"notes"
        assert "See you there" in ada.get(f"{site.url}/messages/with/ben/").text


def test_the_data_folder_opens(tmp_path):
    site = LiveSite(tmp_path)
    shutil.unpack_archive(FIXTURES / "data.tar.xz", site.data)
    site.manage("migrate")
    assert_whole(site)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_backup_is_restored(tmp_path, request, database):
    environment = {"DATABASE_URL": request.getfixturevalue("postgres_url")} if database == "postgresql" else {}
    site = LiveSite(tmp_path, **environment)
    site.manage("restore", FIXTURES / "backup.zip")
    assert_whole(site)


def test_the_group_export_is_imported(tmp_path):
    site = LiveSite(tmp_path)
    site.manage("migrate")
    site.add_user("keeper", admin=True)
    site.manage("import_markdown", FIXTURES / "export.zip", "--owner", "keeper")
    assert site.shell("print(Page.objects.get(title='House rules').revisions.count(), Post.objects.count())") == "3 2"


def test_the_released_migrations_are_unchanged():
    for line in (FIXTURES / "migrations.sha256").read_text().splitlines():
        digest, path = line.split()
        assert hashlib.sha256((ROOT / path).read_bytes()).hexdigest() == digest, path
