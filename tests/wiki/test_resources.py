import pytest
from django.core.files.base import ContentFile

from wiki.pages.actions import create_page
from wiki.resources.actions import upload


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
