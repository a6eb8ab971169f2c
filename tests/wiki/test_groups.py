import re

import pytest
from django.core.exceptions import PermissionDenied
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wiki.groups import actions
from wiki.groups.models import JoinRule, Level
from wiki.models import Group, Membership, SiteSettings
from wiki.pages.actions import create_page
from wiki.threads.actions import comment, start_thread


def test_a_new_group_is_private(cast, as_):
    form = as_(cast.outsider).get("/groups/new/").context["form"]
    assert form["join_rule"].initial == JoinRule.INVITATION


def test_a_new_groups_address_does_not_tell_that_a_private_one_has_its_name(cast, as_):
    def found(user, rule):
        return as_(user).post("/groups/new/", {"name": "Layoffs", "join_rule": rule, "member_level": 4}).url

    private = [found(cast.owner, "invitation"), found(cast.outsider, "unlisted")]
    assert all(re.fullmatch(r"/g/layoffs-\w{5}/", url) for url in private)
    assert [found(cast.outsider, "open"), found(cast.outsider, "open")] == ["/g/layoffs/", "/g/layoffs-2/"]


def test_a_private_groups_address_leads_only_the_invited_to_its_door(cast, as_):
    assert as_(cast.outsider).get("/g/film-club/").status_code == 404
    actions.admit(cast.owner, cast.group, cast.outsider)
    assert "Accept the invitation" in as_(cast.outsider).get("/g/film-club/", follow=True).text


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(JoinRule), st.sampled_from([None, *Membership.Status]))
def test_members_read_and_so_do_all_but_the_banned_where_it_is_public(cast, rule, status):
    Group.objects.update(join_rule=rule)
    Membership.objects.filter(user=cast.outsider).delete()
    if status:
        Membership.objects.create(group=cast.group, user=cast.outsider, status=status)
    public = rule in ("open", "request")
    assert Group.objects.visible_to(cast.outsider).exists() == (status == "active" or (public and status != "banned"))
    assert Group.objects.visible_to(cast.visitor).exists() == public


def test_an_admin_can_close_the_site_to_visitors(cast, client):
    actions.update_group(cast.owner, cast.group, join_rule=JoinRule.OPEN)
    assert client.get("/g/film-club/").status_code == 200
    SiteSettings(pk=1, visitors_may_read=False).save()
    assert client.get("/g/film-club/").status_code == 404


def test_an_unlisted_group_is_joined_by_its_link_and_an_approval(cast, as_):
    actions.update_group(cast.owner, cast.group, join_rule=JoinRule.UNLISTED)
    client = as_(cast.outsider)
    client.post(f"/join/{cast.group.join_token}/")
    assert client.get("/g/film-club/").status_code == 404
    as_(cast.owner).post("/g/film-club/members/", {"person": "outsider", "action": "admit"})
    assert client.get("/g/film-club/").status_code == 200


def test_a_ban_holds_in_an_open_group(cast):
    actions.update_group(cast.owner, cast.group, join_rule=JoinRule.OPEN)
    actions.leave(cast.banned, cast.group)
    with pytest.raises(PermissionDenied):
        actions.join(cast.banned, cast.group)


@pytest.mark.parametrize("level", [Level.READ, Level.COMMENT, Level.POST, Level.EDIT])
def test_the_member_level_limits_what_members_write(cast, level):
    thread = start_thread(cast.owner, cast.group, title="Hello", text="Hello")
    actions.update_group(cast.owner, cast.group, member_level=level)
    writes = {
        Level.COMMENT: lambda: comment(cast.member, thread, text="Hi"),
        Level.POST: lambda: start_thread(cast.member, cast.group, title="Hi", text="Hi"),
        Level.EDIT: lambda: create_page(cast.member, cast.group, title="Hi"),
    }
    for needed, write in writes.items():
        if level >= needed:
            assert write().pk
        else:
            with pytest.raises(PermissionDenied):
                write()


def test_a_moderator_bans_members_but_not_other_moderators(cast):
    actions.update_group(cast.owner, cast.group, join_rule=JoinRule.OPEN)
    actions.join(cast.outsider, cast.group)
    for person in (cast.member, cast.outsider):
        actions.set_moderator(cast.owner, cast.group, person, on=True)
    with pytest.raises(PermissionDenied):
        actions.ban(cast.member, cast.group, cast.outsider)
    actions.set_moderator(cast.owner, cast.group, cast.outsider, on=False)
    actions.ban(cast.member, cast.group, cast.outsider)
    assert not Group.objects.visible_to(cast.outsider).exists()


def test_an_owner_hands_over_then_may_leave_and_the_heir_deletes(cast, as_):
    as_(cast.owner).post("/g/film-club/members/", {"person": "member", "action": "transfer"})
    as_(cast.owner).post("/g/film-club/leave/")
    assert not Group.objects.visible_to(cast.owner).exists()
    as_(cast.member).post("/g/film-club/delete/", {"name": "Film"})
    assert Group.objects.exists()
    as_(cast.member).post("/g/film-club/delete/", {"name": "Film Club"})
    assert not Group.objects.exists()


def test_a_link_shows_a_groups_name_and_nothing_more(cast, as_):
    actions.update_group(cast.owner, cast.group, join_rule="unlisted", description="Our secret")
    for person, way_in in ((cast.visitor, "Sign in to ask"), (cast.outsider, "Ask to join")):
        door = as_(person).get(f"/join/{cast.group.join_token}/").text
        assert "Film Club" in door and way_in in door and "Our secret" not in door


def test_a_visitor_is_shown_how_to_join(cast, client):
    actions.update_group(cast.owner, cast.group, join_rule="open")
    assert "Sign in to join" in client.get("/g/film-club/").text


def test_a_suspended_account_cannot_be_given_a_group(cast, as_):
    cast.member.is_active = False
    cast.member.save()
    assert "suspended" in as_(cast.owner).post("/g/film-club/members/", {"person": "member", "action": "transfer"}).text


def test_an_asker_is_told_of_a_refusal(cast, as_):
    actions.update_group(cast.owner, cast.group, join_rule="unlisted")
    actions.join(cast.outsider, cast.group)
    actions.remove(cast.owner, cast.group, cast.outsider)
    assert "Your request to join Film Club was declined" in as_(cast.outsider).get("/notifications/").text


def test_an_unknown_address_is_not_found_for_a_member_too(cast, as_):
    assert as_(cast.member).get("/no/such/place/").status_code == 404
