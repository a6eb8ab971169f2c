from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from lxml import html

from recommender.experiments import results, statistics
from recommender.experiments.models import Experiment
from recommender.live import sweep
from recommender.models import Build, Impression, ListKey, PickList, Showing

PAGE = "/admin/experiments/"


@pytest.fixture
def admin(db, as_):
    return as_(User.objects.create_superuser("admin"))


def verdict(admin):
    return " ".join(html.fromstring(admin.get(PAGE).text).get_element_by_id("verdict").text_content().split())


def threads_for(user):
    return PickList.objects.get(pk=str(ListKey("thread", str(user.pk))))


def test_members_get_their_methods_picks_and_the_one_that_they_click_wins(town, admin, as_, monkeypatch, settings):
    monkeypatch.setattr(statistics, "FEWEST_MEMBERS", 4)
    people, expected = [*town.walkers, *town.cooks], {}
    for method in ("popular", "blend"):
        settings.RECOMMENDER_METHOD = method
        call_command("recommend")
        expected[method] = {user: threads_for(user).entries for user in people}
    assert expected["popular"] != expected["blend"]

    admin.post(PAGE, {"methods": ["blend", "popular"], "days": 7})
    Experiment.objects.update(salt="fixed")
    assert verdict(admin).startswith("No winner yet. It starts when")
    call_command("recommend")
    experiment = Experiment.objects.get()
    assert verdict(admin) == "No winner yet. Each method must be shown to 4 members."
    dealt = {user: experiment.method_for(str(user.pk)) for user in people}
    assert all(threads_for(user).entries == expected[method][user] for user, method in dealt.items())

    for user, method in dealt.items():
        client = as_(user)
        links = html.fromstring(client.get("/").text).xpath("//*[@data-recommendation='thread']//h3/a/@href")
        if method == "popular":
            client.get(links[0])
    sweep()
    assert {user: threads_for(user).method for user in people} == dealt
    blend, popular = results.arms(experiment)
    assert (blend.clicks, popular.clicks, blend.members + popular.members) == (0, popular.members, 16)
    assert blend.showings + popular.showings == Showing.objects.count()
    assert verdict(admin) == "Most viewed wins: its lead is more than chance."

    Impression.objects.update(date=F("date") + timedelta(hours=1))
    assert [arm.clicks for arm in results.arms(experiment)] == [0, 0]


@pytest.mark.parametrize("early", [True, False])
def test_when_an_experiment_ends_everyone_has_the_sites_method_again(town, admin, early):
    admin.post(PAGE, {"methods": ["minhash", "tfidf", "hash2vec"], "days": 1})
    call_command("recommend")
    assert threads_for(town.ann).method != "blend"
    admin.post(f"{PAGE}stop/") if early else Experiment.objects.update(started=F("started") - timedelta(days=2))
    call_command("recommend")
    assert set(PickList.objects.values_list("method", flat=True)) == {"blend"} and not Build.objects.get().experiment
    assert verdict(admin).startswith("No winner. It ended before")
    assert Experiment.objects.get().ran_its_course != early


def test_the_form_is_in_the_wikis_style_and_says_what_each_method_is(admin):
    response = admin.get(PAGE)
    assert "wiki/forms/form.html" in [template.name for template in response.templates]
    assert "MinHash: items with the same readers" in response.text


def test_one_method_or_a_second_experiment_is_refused(admin):
    assert "Choose two or three" in admin.post(PAGE, {"methods": ["blend", "blend"], "days": 7}).text
    admin.post(PAGE, {"methods": ["blend", "popular"], "days": 7})
    assert "under way" in admin.post(PAGE, {"methods": ["blend", "tfidf"], "days": 7}).text
    assert Experiment.objects.count() == 1
