from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.core.management import call_command
from django.utils import timezone
from lxml import html

from benchmarks import synthetic
from recommender.contrib.wiki.insights.models import Appraisal
from recommender.history import log_view
from recommender.models import Impression
from wiki.models import Thread


def page(client, url):
    return html.fromstring(client.get(url).text).find(".//main")


def top(main):
    return [(row.findtext(".//a"), row.findtext("span")) for row in main.xpath("//*[@class='rows bars']/li")][:2]


def read(title, people, days_ago=0):
    for person in people:
        log_view(person, Thread.objects.get(title=title), at=timezone.now() - timedelta(days=days_ago))


@pytest.fixture
def look(town, as_):
    """What the owner of Hills sees after the next count. Nobody has read anything yet."""
    Impression.objects.all().delete()

    def look(period):
        call_command("discover")
        return page(as_(town.walkers[0]), f"/g/hills/insights/?period={period}")

    return look


def test_an_owner_sees_counts_for_each_period_and_no_reader(town, look):
    read("Hills note 0", [town.ann] * 17 + town.walkers[1:5], days_ago=100)
    read("Hills hit", town.walkers[:4])
    read("Hills classic", town.walkers[4:6])
    month, year = look("junk"), look("year")
    assert [text.strip() for text in month.xpath("//section/h2/text()")[:2]] == ["6 views", "9 members"]
    assert top(month) == [("Hills hit", "4"), ("Hills classic", "2")]
    assert top(year) == [("Hills note 0", "21"), ("Hills hit", "4")]
    assert sum(int(bar.partition(": ")[2]) for bar in year.xpath("//figure//rect/title/text()")) == 27
    assert "walker" not in year.text_content() and "ann" not in year.text_content().split()


def test_comparing_two_looks_does_not_show_what_one_member_read(town, look):
    read("Hills hit", town.walkers[1:6], days_ago=60)
    before = look("all").text_content()
    read("Hills classic", [town.ann], days_ago=40)
    read("Hills hit", town.walkers[:4])
    assert look("all").text_content() == before
    read("Hills hit", town.walkers[4:5])
    assert top(look("month")) == [("Hills hit", "5"), ("Hills classic", "1")]


def test_an_owner_who_signs_out_cannot_make_up_the_numbers(town, look):
    read("Hills classic", [town.ann])
    for days_ago in range(6):
        read("Hills hit", [AnonymousUser()], days_ago)
    assert top(look("month")) == [("Hills hit", "6")]


def test_the_admin_sees_the_recommender_beside_most_viewed_and_its_weights(db, as_, tmp_path):
    synthetic.write(tmp_path / "site", synthetic.Size(items=300, members=60, events=2500, groups=20, words=30))
    call_command("import_csv", tmp_path / "site", "--as=threads")
    call_command("recommend")
    call_command("discover")
    appraisal = Appraisal.objects.get(kind="thread")
    assert appraisal.lists > 50 and 1 > appraisal.ours > appraisal.most_viewed > 0
    text = page(as_(User.objects.create_superuser("admin")), "/admin/recommender/").text_content()
    assert f"{appraisal.ours:.1%}" in text and f"{appraisal.most_viewed:.1%}" in text and "Active now" in text
