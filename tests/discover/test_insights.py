from datetime import timedelta

import pytest
from django.contrib.auth.models import User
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


def test_an_owner_sees_counts_for_each_period_and_no_reader(town, as_):
    for _ in range(20):
        log_view(town.ann, Thread.objects.get(title="Hills note 0"), at=timezone.now() - timedelta(days=100))
    call_command("discover")
    month, year = (page(as_(town.walkers[0]), f"/g/hills/insights/?period={period}") for period in ("junk", "year"))
    assert month.xpath("//section/h2/text()")[:2] == ["21 views", "9 members"]
    assert top(month) == [("Hills hit", "8"), ("Hills classic", "7")]
    assert top(year) == [("Hills note 0", "21"), ("Hills hit", "8")]
    assert sum(int(bar.partition(": ")[2]) for bar in year.xpath("//figure//rect/title/text()")) == 41
    assert "walker" not in year.text_content() and "ann" not in year.text_content().split()


@pytest.mark.parametrize("slug", ["huts", "hills"])
def test_views_are_withheld_for_a_period_with_few_readers_however_many_have_joined(town, as_, slug):
    Impression.objects.filter(user__in=town.walkers[4:]).update(date=timezone.now() - timedelta(days=40))
    call_command("discover")
    month, year = (page(as_(town.walkers[0]), f"/g/{slug}/insights/?period={period}") for period in ("month", "year"))
    assert month.xpath("//section/h2/text()")[0] == "Views" and top(month) == []
    assert year.xpath("//section/h2/text()")[0] == "21 views" and top(year)[0] == (f"{slug.title()} hit", "8")


def test_the_admin_sees_the_recommender_beside_most_viewed_and_its_weights(db, as_, tmp_path):
    synthetic.write(tmp_path / "site", synthetic.Size(items=300, members=60, events=2500, groups=20, words=30))
    call_command("import_csv", tmp_path / "site", "--as=threads")
    call_command("recommend")
    call_command("discover")
    appraisal = Appraisal.objects.get(kind="thread")
    assert appraisal.lists > 50 and 1 > appraisal.ours > appraisal.most_viewed > 0
    text = page(as_(User.objects.create_superuser("admin")), "/admin/recommender/").text_content()
    assert f"{appraisal.ours:.1%}" in text and f"{appraisal.most_viewed:.1%}" in text and "trending" in text
