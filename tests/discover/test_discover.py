from collections import Counter

from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone
from lxml import html

from recommender.contrib.wiki.discover.models import PopularThread, RisingThread, SimilarGroup, Tip
from recommender.history import dismiss, log_view
from recommender.live import sweep
from recommender.models import SHORTLIST, ListKey, PickList
from wiki.models import Group, Membership, Thread
from wiki.site.sample import loader


def texts(client, url, path):
    return [node.text_content().strip() for node in html.fromstring(client.get(url).text).xpath(path)]


def finds(client):
    return texts(client, "/discover/", "//article/h3")


def similar(client, group):
    return texts(client, group.get_absolute_url(), "//*[@id='similar-groups']//a")


def rising(client):
    return set(texts(client, "/discover/", "//*[@id='rising']//a"))


def test_a_group_lists_similar_groups_only_while_they_are_public(town, as_):
    walker = as_(town.walkers[1])
    assert similar(walker, town.hills) == ["MMaps"] and similar(walker, town.huts) == []
    Group.objects.filter(pk=town.maps.pk).update(join_rule="unlisted")
    assert similar(walker, town.hills) == []


def test_popular_threads_of_similar_groups_come_first_with_a_reason_and_a_join_button(town, as_):
    ann = as_(town.ann)
    assert finds(ann)[:2] == ["Maps hit", "Maps classic"]
    assert set(finds(ann)[2:]) == {"Soup hit", "Soup classic", "Bread hit", "Bread classic"}
    card = html.fromstring(ann.get("/discover/").text).find(".//article")
    assert card.find_class("reason")[0].text.strip() == "Popular in Maps, which shares members with Hills"
    ann.post(card.find(".//form").action)
    assert not [title for title in finds(ann) if "Maps" in title]


def test_what_was_read_or_may_no_longer_be_read_drops_out_at_once(town, as_):
    log_view(town.ann, Thread.objects.get(title="Maps hit"))
    Membership.objects.create(group=town.soup, user=town.ann, status="banned")
    Group.objects.filter(pk=town.bread.pk).update(join_rule="invitation")
    assert finds(as_(town.ann)) == ["Maps classic"]


def test_the_blend_orders_the_page(town, as_):
    ann = as_(town.ann)
    for title in ("Hills classic", "Soup classic"):
        log_view(town.ann, Thread.objects.get(title=title))
    call_command("recommend")
    shortlisted = finds(ann)
    sweep()
    entries = PickList.objects.get(pk=str(ListKey("thread", str(town.ann.pk), SHORTLIST))).entries
    ranked = [Thread.objects.get(pk=entry[0]).title for entry in entries]
    assert set(ranked) == set(shortlisted) and ranked != shortlisted
    assert finds(ann) == sorted(ranked, key=lambda title: "Maps" not in title)


def test_rising_threads_are_new_and_readable(town, as_, client):
    assert rising(client) == {"Hills hit", "Maps hit", "Soup hit", "Bread hit"}
    assert rising(as_(town.walkers[1])) == rising(client) | {"Huts hit"}
    assert set(RisingThread.objects.values_list("chance", flat=True)) == {1}


def test_rising_does_not_tell_a_private_group_who_has_read(town, as_):
    walker = as_(town.walkers[0])
    notes = {note.split()[0]: note for note in texts(walker, "/discover/", "//*[@id='rising']//p")}
    assert "8 people" in notes["Hills"] and "people" not in notes["Huts"]
    town.huts.memberships.filter(user__in=town.walkers[4:]).delete()
    assert "Huts hit" not in rising(walker)


def test_other_groups_fill_the_room_that_busy_similar_groups_may_not_take(town, as_):
    SimilarGroup.objects.create(group=town.hills, other=town.soup, score=1)
    threads = Thread.objects.filter(group__in=[town.maps, town.soup])
    rows = [PopularThread(thread=thread, group=thread.group, deviations=1) for thread in threads]
    PopularThread.objects.bulk_create(rows, ignore_conflicts=True)
    assert Counter(title.split()[0] for title in finds(as_(town.ann))) == {"Maps": 3, "Soup": 3, "Bread": 2}


def test_a_group_that_turns_private_is_no_longer_a_reason(town, as_):
    Group.objects.filter(pk=town.hills.pk).update(join_rule="invitation")
    assert "shares members" not in as_(town.ann).get("/discover/").text


def test_a_deleted_thread_and_a_group_that_banned_the_reader_leave_the_whole_page(town, as_):
    Thread.objects.get(title="Maps hit").delete()
    Membership.objects.create(group=town.soup, user=town.ann, status="banned")
    text = as_(town.ann).get("/discover/").text
    assert "Maps classic" in text and "Maps hit" not in text and "Soup" not in text


def test_a_deleted_group_leaves_no_trace(town, as_):
    town.maps.delete()
    assert similar(as_(town.ann), town.hills) == [] and len(finds(as_(town.ann))) == 4


def test_authors_get_advice_only_where_there_is_some(town, as_):
    Tip.objects.create(group=town.hills, trait="word", word="<maps>", gain=0.4)
    walker, path = as_(town.walkers[0]), "//*[@id='advice']//li"
    assert texts(walker, reverse("wiki:thread_start", args=["hills"]), path) == ["“<maps>” in the title40% more people"]
    assert texts(walker, reverse("wiki:thread_start", args=["maps"]), path) == []


def test_the_jobs_run_on_an_empty_site(db, client):
    call_command("discover")
    assert "Nothing stands out" in client.get("/discover/").text


def test_the_sample_site_has_something_to_discover(db, as_, django_user_model):
    loader.load("http://127.0.0.1:9")
    call_command("discover")
    demo = as_(django_user_model.objects.get(username="demo"))
    assert len(finds(demo)) >= 2 and rising(demo) and similar(demo, Group.objects.get(name="Commons"))


def test_what_was_dismissed_stays_away(town, as_):
    ann, thread = as_(town.ann), Thread.objects.get(title="Soup hit")
    RisingThread.objects.update_or_create(thread=thread, defaults={"chance": 1, "people": 9})
    Thread.objects.filter(pk=thread.pk).update(created=timezone.now())
    assert "Soup hit" in rising(ann) and "Maps hit" in finds(ann) and similar(ann, town.hills)
    dismiss(town.ann, thread)
    dismiss(town.ann, town.maps)
    assert not {"Soup hit", "Maps hit"} & {*rising(ann), *finds(ann)} and not similar(ann, town.hills)
