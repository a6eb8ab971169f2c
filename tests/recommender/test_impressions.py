import pytest
from django.core.files.base import ContentFile

from recommender.models import Impression
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import start_thread


@pytest.fixture
def items(cast):
    page = create_page(cast.owner, cast.group, title="Films", kind="media_list")
    thread = start_thread(cast.owner, cast.group, title="Hello", text="Hello")
    resource = upload(cast.owner, page, "", ContentFile(b"0123456789", "a.mp4"))
    return {"group": cast.group, "page": page, "thread": thread, "resource": resource}


def logged(user):
    return list(Impression.objects.filter(user=user).values_list("item_type", "item_id"))


@pytest.mark.parametrize("kind", ["group", "page", "thread", "resource"])
def test_a_view_logs_one_row(cast, as_, items, kind):
    as_(cast.member).get(items[kind].get_absolute_url())
    assert logged(cast.member) == [(kind, str(items[kind].pk))]


def test_probes_prefetches_seeks_and_polls_log_nothing(cast, as_, items):
    client, thread, file = as_(cast.member), items["thread"].get_absolute_url(), f"/r/{items['resource'].pk}/file/"
    client.head(thread)
    client.get(thread, headers={"Sec-Purpose": "prefetch"})
    client.get(thread, headers={"X-Requested-With": "fetch"})
    client.get(file, headers={"Range": "bytes=5-"})
    client.get(f"{file}?embedded")
    assert logged(cast.member) == []
