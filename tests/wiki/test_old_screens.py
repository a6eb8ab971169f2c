"""A decision made on a screen that is out of date changes nothing, and says so."""

import pytest
from lxml import html

from wiki.groups import actions as groups
from wiki.groups.access import standing_in
from wiki.messaging import actions as messaging
from wiki.models import Group, Page, Post, Report, Thread
from wiki.pages import actions as pages
from wiki.threads import actions as threads
from wiki.threads import moderation


def opened(client, url, words):
    """Open a page now, and return a function that presses its button later."""
    button = html.fromstring(client.get(url).text).xpath(f"//main//button[normalize-space()='{words}']")[0]
    form = next(button.iterancestors("form"))
    fields = dict(form.form_values()) | ({button.get("name"): button.get("value", "")} if button.get("name") else {})
    return lambda **typed: client.post(button.get("formaction") or form.action or url, fields | typed, follow=True)


def test_remove_does_not_lift_a_newer_ban(cast, as_):
    remove = opened(as_(cast.owner), "/g/film-club/members/?q=member", "Remove")
    groups.ban(cast.owner, cast.group, cast.member)
    assert "Nothing was done" in remove().text and standing_in(cast.member, cast.group).status == "banned"


def test_approving_a_withdrawn_request_invites_nobody(cast, as_):
    groups.update_group(cast.owner, cast.group, join_rule="request")
    groups.join(cast.outsider, cast.group)
    approve = opened(as_(cast.owner), "/g/film-club/members/", "Approve")
    groups.leave(cast.outsider, cast.group)
    assert "Nothing was done" in approve().text and standing_in(cast.outsider, cast.group).status is None


def test_withdrawing_a_request_does_not_leave_the_group(cast, as_):
    groups.update_group(cast.owner, cast.group, join_rule="request")
    groups.join(cast.outsider, cast.group)
    withdraw = opened(as_(cast.outsider), "/g/film-club/", "Withdraw request")
    groups.admit(cast.owner, cast.group, cast.outsider)
    assert "Nothing was done" in withdraw().text and standing_in(cast.outsider, cast.group).status == "active"


def test_old_settings_make_a_group_public_again_only_once_that_is_said(cast, as_):
    groups.update_group(cast.owner, cast.group, join_rule="open")
    save = opened(as_(cast.owner), "/g/film-club/settings/", "Save")
    groups.update_group(cast.owner, cast.group, join_rule="invitation")
    refused = save(description="Typed").text
    assert "replace these" in refused and "Typed" in refused and not Group.objects.get().is_public
    save(description="Typed", shown=html.fromstring(refused).xpath("//input[@name='shown']/@value")[-1])
    assert Group.objects.get().description == "Typed"


@pytest.mark.parametrize("words", ["Save", "Delete post"])
def test_a_post_that_has_changed_is_not_overwritten(cast, as_, words):
    thread = threads.start_thread(cast.member, cast.group, title="Hi", text="First")
    press = opened(as_(cast.member), f"/t/{thread.pk}/0/edit/", words)
    threads.edit_post(cast.owner, thread.posts.get(), text="Second")
    assert "changed since" in press(text="Third").text and Post.objects.get().text == "Second"


def test_dismissing_and_deleting_spare_what_came_later(cast, as_):
    thread = threads.start_thread(cast.member, cast.group, title="Hi", text="First")
    moderation.report(cast.owner, thread.posts.get(), reason="Dull")
    dismiss = opened(as_(cast.owner), "/g/film-club/moderation/", "Dismiss")
    delete = opened(as_(cast.owner), thread.get_absolute_url(), "Delete thread")
    moderation.report(cast.member, thread.posts.get(), reason="Worse")
    threads.comment(cast.member, thread, text="More")
    assert "Nothing was done" in dismiss().text and Report.objects.count() == 2
    assert "new replies" in delete().text and Thread.objects.exists()


def test_revert_rename_and_emptying_the_trash_spare_what_came_later(cast, as_):
    page, client = pages.create_page(cast.owner, cast.group, title="Plan", text="One"), as_(cast.owner)
    pages.edit_page(cast.owner, page, text="Two", base=1)
    revert = opened(client, "/g/film-club/p/plan/history/1/", "Revert to this")
    rename = opened(client, "/g/film-club/p/plan/rename/", "Rename")
    empty = opened(client, "/g/film-club/trash/", "Empty the trash")
    pages.rename_page(cast.member, page, "Scheme")
    assert "not reverted" in revert().text and "has been renamed" in rename(title="Plot").text
    pages.trash_page(cast.member, page)
    assert "not emptied" in empty().text
    assert Page.with_trash.values_list("title", "text").get() == ("Scheme", "Two")


def test_deleting_a_conversation_spares_a_message_that_was_not_shown(cast, as_):
    messaging.send(cast.owner, cast.member, "Seen")
    delete = opened(as_(cast.member), "/messages/with/owner/", "Delete conversation")
    messaging.send(cast.owner, cast.member, "Unseen")
    assert "1 new" in delete().text
    assert [row[0].text for row in as_(cast.member).get("/messages/with/owner/").context["rows"]] == ["Unseen"]
