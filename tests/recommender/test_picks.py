import subprocess
import sys
from collections import Counter
from datetime import timedelta

from django.core.files.base import ContentFile
from django.db.models import F

from precompiled import Query
from recommender import history
from recommender.live import sweep
from recommender.models import Impression, PickList, Showing
from recommender.picks import Picker, picks_for, related_to
from recommender.registry import kinds
from tests.support import ROOT, plain_orm
from wiki.groups.actions import create_group, join, update_group
from wiki.models import Group, Page, Resource, Thread
from wiki.resources.actions import describe, upload
from wiki.site.sample import table
from wiki.threads.actions import start_thread

TOPIC = {row["title"]: row["topic"] for row in table("threads")}


def topics(titles):
    return Counter(TOPIC[str(title)] for title in titles)


def read(client, title):
    client.get(Thread.objects.get(title=title).get_absolute_url())


def test_a_member_who_reads_about_software_is_offered_more(demo, as_, shown):
    assert topics(shown(as_(demo), "thread"))["software"] >= 2
    assert set(shown(as_(demo), "group")) == {"Play", "Public Affairs", "Reading Room"}
    assert len(shown(as_(demo), "page")) == len(shown(as_(demo), "resource")) == 3


def test_a_viewed_pick_drops_out_at_once_and_a_spare_takes_its_place(demo, as_, shown):
    client = as_(demo)
    read(client, title := next(iter(shown(client, "thread"))))
    after = shown(client, "thread")
    assert len(after) == 3 and title not in after


def test_a_joined_group_drops_out_at_once(demo, as_, shown):
    join(demo, Group.objects.get(name="Play"))
    assert set(shown(as_(demo), "group")) == {"Public Affairs", "Reading Room"}


def test_a_group_gone_private_leaves_the_lists_at_once(demo, client, shown):
    group = Thread.objects.get(title=next(iter(shown(client, "thread")))).group
    update_group(group.owner, group, join_rule="invitation")
    after = shown(client, "thread")
    assert len(after) == 3 and not group.threads.filter(title__in=after).exists()
    assert group.name not in shown(client, "group")


def test_a_groups_home_offers_only_its_own_before_and_after_its_list_is_made(demo, as_, shown):
    for _ in range(2):
        threads = shown(as_(demo), "thread", "/g/commons/")
        assert Group.objects.get(slug="commons").threads.filter(title__in=threads).count() == 3
        assert len(shown(as_(demo), "resource", "/g/commons/")) == 3
        sweep()
    assert not PickList.objects.exclude(wanted=None).exists()


def test_picks_follow_a_newcomers_views_without_a_rebuild(demo, cast, as_, shown):
    client = as_(cast.outsider)
    viewed = [title for title, topic in TOPIC.items() if topic == "stocks"][:4]
    for title in viewed:
        read(client, title)
    sweep()
    picks = shown(client, "thread")
    assert topics(picks)["stocks"] >= 2
    assert any(title in reason for title in viewed for reason in picks.values())


def test_a_new_thread_is_recommended_without_a_rebuild(demo):
    liked = Thread.objects.get(pk=Impression.objects.filter(user=demo, item_type="thread").last().item_id)
    new = start_thread(liked.author, liked.group, title="One more thought", text=liked.posts.first().text)
    sweep()
    assert new in [pick.item for pick in picks_for(demo, "thread")]


def test_a_newly_described_file_becomes_related_to_its_like(demo):
    page = Page.objects.get(title="Films")
    first, second = Resource.objects.filter(page=page).items().order_by("pk")[5:20:14]
    for film in (first, second):
        describe(page.group.owner, film, "An election, a budget and the stock market.")
    sweep()
    assert related_to(demo, first)[0].item == second


def test_the_next_episode_comes_first_and_alone(demo):
    page = Page.objects.get(title="Films")
    episodes = [upload(page.group.owner, page, "", ContentFile(b"x", f"Serial.S01E0{n}.mp4")) for n in range(1, 6)]
    history.log_view(demo, episodes[1])
    sweep()
    first, *others = picks_for(demo, "resource")
    assert (first.item, first.reason) == (episodes[2], "Next after “Serial.S01E02”")
    assert not {pick.item for pick in others} & set(episodes)
    assert related_to(demo, episodes[3])[0].item == episodes[4]


def test_a_reason_never_names_what_the_reader_may_no_longer_see(demo, cast):
    group = create_group(cast.owner, name="Soon private", join_rule="open")
    model = Thread.objects.first()
    history.log_view(cast.outsider, start_thread(cast.owner, group, title="Hush", text=model.posts.first().text))
    sweep()
    assert any("Hush" in pick.reason for pick in picks_for(cast.outsider, "thread", count=18))
    update_group(cast.owner, group, join_rule="invitation")
    assert not any("Hush" in pick.reason for pick in picks_for(cast.outsider, "thread", count=18))


def test_reloading_changes_nothing_but_a_pick_ignored_for_many_visits_gives_way(demo, as_, shown):
    client = as_(demo)
    first = list(shown(client, "thread"))
    for _ in range(5):
        PickList.objects.want()
        sweep()
        assert list(shown(client, "thread")) == first
    for _ in range(6):
        Showing.objects.update(date=F("date") - timedelta(hours=1))
        PickList.objects.update(shown=F("shown") - timedelta(hours=1), written=F("written") - timedelta(hours=1))
        shown(client, "thread")
        sweep()
    assert first[0] not in shown(client, "thread")


def test_see_more_continues_the_list(demo, as_, shown):
    more = list(shown(as_(demo), "thread", "/picks/thread/"))
    assert len(more) == 18 and more[:3] == list(shown(as_(demo), "thread"))
    assert as_(demo).get("/picks/thread/?scope=x").status_code == 404


def test_every_kind_has_related_items_beside_it(demo, as_, shown):
    for kind, item in (
        ("thread", Thread.objects.first()),
        ("page", Page.objects.first()),
        ("resource", Resource.objects.first()),
    ):
        related = shown(as_(demo), kind, item.get_absolute_url())
        assert len(related) >= 2 and str(item) not in related


def test_a_home_page_of_picks_takes_two_queries_and_one_for_each_kind(demo, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(Query, "rows", plain_orm.precompiled_rows)
    with django_assert_num_queries(2 + len(kinds)):
        picker = Picker(demo, kinds)
        assert all(picker.picks(kind) for kind in kinds)


def test_the_web_process_and_an_idle_worker_never_import_numpy():
    code = "import sys, wiki.site.wsgi, wiki.site.urls, recommender.live; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
