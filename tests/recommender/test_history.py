from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from recommender.live import sweep
from recommender.models import Impression
from recommender.picks import picks_for
from wiki.models import Thread


def test_not_interested_lasts_until_it_is_undone(demo, as_, shown):
    client = as_(demo)
    thread = Thread.objects.get(title=next(iter(shown(client, "thread"))))
    response = client.post("/picks/thread/dismiss/", {"item": thread.pk, "next": "/"}, follow=True)
    assert "Undo" in response.text and thread.title not in shown(client, "thread")
    call_command("recommend")
    assert thread.title not in shown(client, "thread", "/picks/thread/")
    assert thread.title in client.get("/history/?show=dismissed").text
    client.post("/picks/thread/undo/", {"item": thread.pk, "next": "/"})
    assert thread.title in shown(client, "thread")


def test_forms_return_only_to_this_site(demo, as_):
    assert as_(demo).post("/history/clear/", {"next": "//elsewhere.example/"}).url == "/history/"


def test_a_removed_item_leaves_the_history_and_every_reason(demo, as_):
    client = as_(demo)

    def reasons():
        return " ".join(pick.reason for pick in picks_for(demo, "thread", count=18))

    thread = next(thread for thread in Thread.objects.all() if thread.title in reasons())
    assert thread.get_absolute_url() in client.get("/history/").text
    client.post("/history/forget/", {"item": f"thread:{thread.pk}"})
    assert thread.get_absolute_url() not in client.get("/history/").text and thread.title not in reasons()
    assert "Because you read" in reasons()
    sweep()
    assert thread.title not in reasons()


def test_after_clearing_everything_no_pick_rests_on_a_view(demo, as_):
    as_(demo).post("/history/clear/")
    sweep()
    assert not Impression.objects.filter(user=demo).exists()
    assert not any("Because" in pick.reason for pick in picks_for(demo, "thread", count=18))


def test_nothing_is_logged_while_logging_is_off(demo, as_):
    client, url, theirs = as_(demo), Thread.objects.first().get_absolute_url(), Impression.objects.filter(user=demo)
    before = theirs.count()
    for switch, added in (("off", 0), ("on", 1)):
        client.post("/history/logging/", {switch: ""})
        client.get(url)
        assert theirs.count() == before + added


def test_old_impressions_expire_unless_imported(demo):
    Impression.objects.update(date=timezone.now() - timedelta(days=366))
    Impression.objects.filter(user=demo).update(imported=True)
    call_command("recommend")
    assert set(Impression.objects.values_list("user", flat=True)) == {demo.pk}
