import os

import pytest
from django.core.files.base import ContentFile
from lxml import html

from wiki.models import Attachment, Post, Resource
from wiki.pages import staging


def stage(client, name="image.png", content=b"picture"):
    return client.post(f"/g/film-club/stage/?path={name}", content, "application/octet-stream").json()


@pytest.mark.parametrize(("address", "model"), [("pages/new/", Resource), ("threads/new/", Attachment)])
def test_a_refused_form_keeps_its_files(cast, as_, address, model):
    client, url = as_(cast.member), f"/g/film-club/{address}"
    refused = client.post(url, {"title": "", "text": "Look", "files": ContentFile(b"notes", "a.txt")})
    tokens = html.fromstring(refused.text).xpath("//input[@name='staged'][@checked]/@value")
    assert "Add these files again" not in refused.text
    assert client.post(url, {"title": "Rules", "text": "Look", "staged": tokens}).status_code == 302
    assert model.objects.get().file.read_bytes() == b"notes" and not staging.find(cast.member, tokens)


@pytest.mark.parametrize("name", ["image.png", "a (1)|b.png", ".hidden.png"])
def test_a_post_shows_its_own_picture_before_and_after_it_is_saved(cast, as_, name):
    client = as_(cast.member)
    file = stage(client, name)
    fields = {"title": "Hi", "text": file["markup"], "staged": file["token"]}
    assert f'src="/staged/{file["token"]}/"' in client.post("/g/film-club/pages/preview/", fields).json()["html"]
    page = client.post("/g/film-club/threads/new/", fields, follow=True).text
    picture = f'src="{Attachment.objects.get().get_absolute_url()}"'
    assert page.count(picture) == 1
    assert picture in client.post(f"/t/{Post.objects.get().thread_id}/0/preview/", fields).json()["html"]


def test_nobody_else_can_use_a_waiting_file(cast, as_):
    fields = {"title": "Hi", "text": "Kept", "staged": stage(as_(cast.member))["token"]}
    answer = as_(cast.owner).post("/g/film-club/threads/new/", fields)
    assert "no longer on the server" in answer.text and "Kept" in answer.text and not Post.objects.exists()


def test_waiting_files_have_a_limit_and_an_end(cast, as_, monkeypatch):
    monkeypatch.setattr(staging, "MOST_BYTES", 10)
    client = as_(cast.member)
    [file] = staging.find(cast.member, [stage(client)["token"]])
    assert "not saved yet" in stage(client)["error"]
    os.utime(file.path.parent, (0, 0))
    staging.remove_abandoned()
    assert "token" in stage(client)
