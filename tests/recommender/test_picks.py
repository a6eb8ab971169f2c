import subprocess
import sys
from collections import Counter
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db.models import F
from lxml import html

from precompiled import Query
from recommender import history
from recommender.live import sweep
from recommender.models import Impression, ListKey, PickList, Showing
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


def test_a_groups_home_is_personal_at_the_first_look_and_repeats_no_listed_thread(demo, cast, as_, shown):
    commons, client = Group.objects.get(slug="commons"), as_(cast.outsider)
    Thread.objects.update(group=commons)
    call_command("recommend")
    for title in [title for title, topic in TOPIC.items() if topic == "stocks"][:3]:
        read(client, title)
    sweep()
    for _ in ("before the member's own list is made", "and after"):
        listed = {thread.title for thread in client.get("/g/commons/").context["threads"]}
        threads = shown(client, "thread", "/g/commons/")
        assert len(threads) == 3 and topics(threads)["stocks"] >= 2 and not listed & set(threads)
        sweep()
    groups = shown(client, "group", "/g/commons/")
    assert len(groups) == 3 and "Commons" not in groups
    assert not PickList.objects.exclude(wanted=None).exists()


def test_no_pick_is_under_latest_and_one_fits_the_member(demo, as_):
    own = PickList.objects.filter(pk=str(ListKey("thread", str(demo.pk))))
    latest = [thread.pk for thread in as_(demo).get("/").context["threads"]]
    *plain, fitting = Thread.objects.exclude(pk__in=latest)[:6]
    entries = [[str(pk), "popular"] for pk in (*latest, *(thread.pk for thread in plain))]
    own.update(entries=[*entries, [str(fitting.pk), "similar", str(latest[0])]])
    assert list(shown_titles(as_(demo))) == [plain[0].title, plain[1].title, fitting.title]


def shown_titles(client):
    return html.fromstring(client.get("/").text).xpath("//*[@data-recommendation='thread']//h3/a/text()")


def test_threads_that_were_read_lead_to_files_but_not_to_illustrations(demo, cast, as_, shown):
    films, about = Page.objects.get(title="Films"), Page.objects.get(title="About this sample")
    stocks = list(Thread.objects.filter(title__in=[title for title, topic in TOPIC.items() if topic == "stocks"]))
    for thread, (page, name) in zip(stocks[3:], [(films, "a.pdf"), (films, "b.pdf"), (about, "c.png")], strict=False):
        describe(
            page.group.owner, upload(page.group.owner, page, "", ContentFile(b"x", name)), thread.posts.first().text
        )
    call_command("recommend")
    for thread in stocks[:3]:
        read(as_(cast.outsider), thread.title)
    sweep()
    files = shown(as_(cast.outsider), "resource")
    assert {"a", "b"} <= set(files) and "c" not in files
    assert any(thread.title in reason for thread in stocks for reason in files.values())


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
    assert len(more) == 18 and set(shown(as_(demo), "thread")) < set(more)
    assert as_(demo).get("/picks/thread/?scope=x").status_code == 404


def test_every_kind_has_related_items_beside_it(demo, as_, shown):
    for kind, item in (
        ("thread", Thread.objects.first()),
        ("page", Page.objects.first()),
        ("resource", Resource.objects.first()),
    ):
        related = shown(as_(demo), kind, item.get_absolute_url())
        assert len(related) >= 2 and str(item) not in related


def test_a_home_page_of_picks_takes_two_queries_and_few_for_each_kind(demo, django_assert_max_num_queries, monkeypatch):
    monkeypatch.setattr(Query, "rows", plain_orm.precompiled_rows)
    with django_assert_max_num_queries(2 + 2 * len(kinds)):
        picker = Picker(demo, kinds)
        assert all(picker.picks(kind) for kind in kinds)


def test_the_web_process_and_an_idle_worker_never_import_numpy():
    code = "import sys, wiki.site.wsgi, wiki.site.urls, recommender.live; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
