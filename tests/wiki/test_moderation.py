from datetime import timedelta

import pytest

from wiki.groups import actions as groups
from wiki.models import Membership, Thread
from wiki.threads import moderation
from wiki.threads.actions import comment, edit_post, start_thread
from wiki.threads.moderation import report

QUEUE, MEMBERS = "/g/film-club/moderation/", "/g/film-club/members/"


def test_a_moderator_deals_with_a_post_and_its_author_without_leaving_the_queue(cast, as_):
    groups.update_group(cast.owner, cast.group, join_rule="open")
    post = comment(cast.member, start_thread(cast.owner, cast.group, title="Noir", text="Hi"), text="Buy pills")
    report(cast.outsider, post, reason="Spam")
    report(cast.admin, post, reason="An advert")
    client = as_(cast.owner)
    html = client.get(QUEUE).text
    assert html.count("Buy pills") == html.count("Ban author") == 1 and "Spam" in html and "An advert" in html
    html = client.post(MEMBERS, {"action": "ban", "person": "member", "from_queue": ""}, follow=True).text
    assert "member is banned." in html and "Buy pills" in html and "Ban author" not in html
    html = client.post(f"/t/{post.thread_id}/1/delete/", {"from_queue": ""}, follow=True).text
    assert "Nothing has been reported" in html and "deleted the post Noir #1 (member)" in html


def test_an_author_cannot_edit_away_what_was_reported(cast, as_):
    post = comment(cast.member, start_thread(cast.owner, cast.group, title="Noir", text="Hi"), text="<b>Idiot")
    report(cast.owner, post, reason="Rude")
    assert "Edited since" not in as_(cast.owner).get(QUEUE).text
    edit_post(cast.member, post, text="Well put")
    assert all(words in as_(cast.owner).get(QUEUE).text for words in ("Edited since", "&lt;b&gt;Idiot", "Well put"))


def test_the_log_says_which_settings_changed(cast):
    for _twice in range(2):
        groups.update_group(cast.owner, cast.group, name="Film Club", voting="off", post_lifetime=timedelta(days=30))
    logged = cast.group.log.filter(action="changed_settings").get()
    assert logged.subject == "(voting: Off; post lifetime: 1\xa0month)"


@pytest.mark.parametrize(
    ("action", "person", "answer"),
    [
        ("admit", "outsider", "outsider is invited."),
        ("admit", "member", "member is a member."),
        ("remove", "banned", "banned is out of the group, with no ban."),
        ("promote", "member", "member is a moderator."),
        ("transfer", "member", "member is the owner."),
    ],
)
def test_each_change_to_a_member_is_answered(cast, as_, action, person, answer):
    assert answer in as_(cast.owner).post(MEMBERS, {"action": action, "person": person}, follow=True).text


def test_an_invitation_does_not_lift_a_ban(cast, as_):
    assert "Lift the ban first" in as_(cast.owner).post(MEMBERS, {"action": "admit", "person": "banned"}).text
    assert Membership.objects.get(user=cast.banned).status == "banned"


def test_a_new_moderator_and_a_new_owner_are_told(cast, as_):
    groups.set_moderator(cast.owner, cast.group, cast.member, on=True)
    groups.transfer(cast.owner, cast.group, cast.member)
    html = as_(cast.member).get("/notifications/").text
    assert "owner made you a moderator of Film Club" in html and "owner made you the owner of Film Club" in html


def test_a_member_is_found_by_part_of_their_name(cast, as_):
    found = as_(cast.owner).get(MEMBERS, {"q": "MEM"}).context["memberships"]
    assert [membership.user for membership in found] == [cast.member]


def test_a_report_outlives_the_post_that_its_author_deletes(cast, as_):
    thread = start_thread(cast.member, cast.group, title="Hi", text="Rude words")
    moderation.report(cast.owner, thread.posts.get(), reason="Rude")
    as_(cast.member).post(f"/t/{thread.pk}/0/delete/")
    client = as_(cast.owner)
    queue = client.get("/g/film-club/moderation/").text
    assert "Rude words" in queue and "Ban member" in queue and client.get(f"/t/{thread.pk}/").status_code == 404
    client.post(f"/t/{thread.pk}/0/dismiss/")
    assert not Thread.objects.exists()
