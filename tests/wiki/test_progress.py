from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from recommender import history
from recommender.models import PickList
from recommender.registry import kinds
from wiki.groups.actions import ban
from wiki.pages.actions import create_page
from wiki.resources import progress
from wiki.resources.actions import upload
from wiki.resources.models import Progress


@pytest.fixture
def film(cast):
    return upload(cast.owner, create_page(cast.owner, cast.group, title="Trip"), "", ContentFile(b"reel", "Fjord.mp4"))


@pytest.fixture
def member(cast, as_):
    return as_(cast.member)


def watch(client, film, share):
    return client.post(f"/r/{film.pk}/progress/", {"position": share * 1000, "share": share})


def test_a_second_browser_carries_on_and_nobody_else_does(cast, as_, member, film):
    watch(member, film, 0.25)
    assert [as_(user).get(film.get_absolute_url()).context["position"] for user in (cast.member, cast.owner)] == [
        250,
        0,
    ]
    assert [f"{film.get_absolute_url()}#play" in as_(user).get("/").text for user in (cast.member, cast.owner)] == [
        True,
        False,
    ]


def test_a_film_is_finished_at_its_credits_and_stays_so(member, film):
    watch(member, film, 0.93)
    assert (
        Progress.objects.values_list("position", "finished").get() == (0, True) and "#play" not in member.get("/").text
    )
    watch(member, film, 0.2)
    assert Progress.objects.values_list("position", "finished").get() == (200, True)


@pytest.mark.parametrize("share", [float("nan"), float("inf"), -1, 2])
def test_nonsense_is_refused(member, film, share):
    assert watch(member, film, share).status_code == 400 and not Progress.objects.exists()


def test_progress_obeys_the_historys_switches(cast, member, film):
    for forget in (
        lambda: history.forget(cast.member, "resource", str(film.pk)),
        lambda: history.forget_everything(cast.member),
    ):
        watch(member, film, 0.5)
        forget()
        assert not Progress.objects.exists()
    watch(member, film, 0.5)
    Progress.objects.update(updated=timezone.now() - timedelta(days=10_000))
    history.expire()
    history.set_logging(cast.member, on=False)
    watch(member, film, 0.5)
    assert not Progress.objects.exists()


def test_progress_reaches_the_recommender_when_it_says_something_new(cast, member, film):
    lists = PickList.objects.filter(user=cast.member)
    PickList.objects.create(user=cast.member, kind="resource")
    wanted = []
    for share in (0.04, 0.05, 0.2, 0.5, 0.95):
        lists.update(wanted=None)
        watch(member, film, share)
        wanted.append(lists.exclude(wanted=None).exists())
    assert wanted[1:] == [False, True, False, True]
    assert list(kinds["resource"].progress([str(cast.member.pk)])) == [(cast.member.pk, film.pk, 1)]


def test_a_file_that_may_no_longer_be_read_is_not_named(cast, member, film):
    watch(member, film, 0.5)
    assert progress.personal_data(cast.member)["progress"][0]["resource__name"] == "Fjord.mp4"
    ban(cast.owner, cast.group, cast.member)
    assert "Fjord" not in member.get("/").text + str(progress.personal_data(cast.member))
