import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from jobrunner import runs
from wiki.groups import actions as groups
from wiki.notifications.actions import watch
from wiki.notifications.models import MailChoice, inbox_of
from wiki.pages.actions import create_page, edit_page, trash_page
from wiki.threads.actions import comment, start_thread


@pytest.fixture
def mail(cast, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL, settings.WAYPOST_URL = True, "http://localhost"
    for user in User.objects.all():
        user.emailaddress_set.create(email=f"{user.username}@example.org", verified=True)

    def sent():
        mailoutbox.clear()
        assert runs.perform(run := runs.enqueue("mail")) and run.errors == []
        return {message.to[0].partition("@")[0]: message for message in mailoutbox}

    return sent


def told(user):
    return [str(row) for row in inbox_of(user)]


def test_watchers_and_the_mentioned_hear_once_and_outsiders_never(cast, mail):
    watch(cast.member, cast.group, on=True)
    thread = start_thread(cast.owner, cast.group, title="Noir", text="Hello @outsider and `@member`")
    comment(cast.member, thread, text="Thanks, @owner.")
    assert told(cast.member) == ["owner started “Noir”"]
    assert told(cast.owner) == ["member mentioned you in “Noir”"]
    assert told(cast.outsider) == []
    assert set(mail()) == {"owner", "member"}
    assert mail() == {}


def test_many_edits_of_a_watched_page_make_one_unread_notification(cast):
    page = create_page(cast.owner, cast.group, title="Rules")
    watch(cast.member, page, on=True)
    for base in (1, 2):
        edit_page(cast.owner, page, text=f"Text {base}", base=base)
    assert told(cast.member) == ["owner edited “Rules”"]


def test_a_notification_goes_when_access_does(cast, mail):
    start_thread(cast.owner, cast.group, title="Noir", text="@member")
    groups.remove(cast.owner, cast.group, cast.member)
    assert told(cast.member) == [] and mail() == {}


def test_an_invitation_leads_into_a_private_group(cast, as_):
    groups.admit(cast.owner, cast.group, cast.outsider)
    assert as_(cast.outsider).post(inbox_of(cast.outsider).get().get_absolute_url()).url == "/g/film-club/"


def test_a_digest_is_opt_in_comes_once_a_period_and_ends_with_one_click(cast, mail):
    start_thread(cast.owner, cast.group, title="Noir", text="Hello")
    assert mail() == {}
    MailChoice.objects.create(user=cast.member, digest_days=7)
    digest = mail()["member"]
    assert "Noir (Film Club)\nhttp://localhost/t/" in digest.body and "THREADS TO READ" in digest.body
    assert mail() == {}
    Client(enforce_csrf_checks=True).post(re.fullmatch("<(.*)>", digest.extra_headers["List-Unsubscribe"])[1])
    assert MailChoice.of(cast.member).digest_days == 0


def test_a_trashed_page_leaves_notifications_and_watches(cast, as_):
    page, member = create_page(cast.owner, cast.group, title="Doomed"), as_(cast.member)
    watch(cast.member, page, on=True)
    edit_page(cast.owner, page, text="new", base=1)
    urls = reverse("wiki:notifications"), reverse("wiki:notification_settings")
    assert all("Doomed" in member.get(url).text for url in urls)
    trash_page(cast.owner, page)
    assert not any("Doomed" in member.get(url).text for url in urls)
