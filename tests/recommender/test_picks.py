from collections import Counter

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from lxml import html

from wiki.groups.actions import update_group
from wiki.models import Group, Thread
from wiki.site.sample import loader, table

TOPIC = {row["title"]: row["topic"] for row in table("threads")}


@pytest.fixture
def demo(db):
    loader.load("http://127.0.0.1:9")
    call_command("recommend")
    return User.objects.get(username="demo")


def picks(client, kind, url="/"):
    cards = html.fromstring(client.get(url).text).xpath(f"//*[@data-recommendation='{kind}']")
    return {card.xpath(".//h3/a")[0].text: card.xpath(".//h3/a/@href")[0] for card in cards}


def test_a_member_who_reads_about_software_is_offered_more(demo, as_):
    assert Counter(TOPIC[title] for title in picks(as_(demo), "thread"))["software"] >= 2
    assert set(picks(as_(demo), "group")) == {"Play", "Public Affairs", "Reading Room"}


def test_a_viewed_pick_drops_out_at_once_and_a_spare_takes_its_place(demo, as_):
    client = as_(demo)
    title, url = picks(client, "thread").popitem()
    client.get(url)
    after = picks(client, "thread")
    assert len(after) == 3 and title not in after


def test_a_group_gone_private_leaves_the_lists_at_once(demo, client):
    group = Thread.objects.get(title=next(iter(picks(client, "thread")))).group
    update_group(group.owner, group, join_rule="invitation")
    after = picks(client, "thread")
    assert len(after) == 3 and not group.threads.filter(title__in=after).exists()
    assert group.name not in picks(client, "group")


def test_a_groups_home_offers_only_its_own(demo, as_):
    threads = picks(as_(demo), "thread", "/g/commons/")
    assert Group.objects.get(slug="commons").threads.filter(title__in=threads).count() == 3
    assert len(picks(as_(demo), "resource", "/g/commons/")) == 3
