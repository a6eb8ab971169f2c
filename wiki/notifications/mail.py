"""The mail job: unseen notifications, and digests. Each is marked only once the server has taken it."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.core import signing
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki import hooks
from wiki.accounts.addresses import address_of
from wiki.accounts.models import SiteSettings
from wiki.accounts.profiles import localised_for
from wiki.core import conf
from wiki.core.batches import delete_in_batches, finishes_in_request
from wiki.core.http import absolute_url
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.notifications.list_mail import ListMail
from wiki.notifications.models import MailChoice, Notification, inbox_of
from wiki.threads.models import Thread

KEPT_FOR = timedelta(days=180)
TRIED_FOR = timedelta(days=5)  # As long as mail servers themselves try (RFC 5321).
TRY_AGAIN = range(400, 500)
SECONDS_A_RUN = 10  # The job is on the quick queue, so it makes way and goes on in another run.
MOST_LINES = 20
SALT = "wiki.unsubscribe"


class Deferred(Exception):
    """The mail server asked for some of the mail to be sent again later."""


class Letter(NamedTuple):
    """One mail that is due. `send` says whether there was anything to tell, and `settle` stops it being due."""

    kind: str
    user: User
    due_since: datetime
    send: Callable[[], bool]
    settle: Callable[[], object]


def run(progress: Progress) -> None:
    """A fault of the server or its settings ends the run, and everything waits for the next."""
    old = Notification.objects.filter(created__lt=timezone.now() - KEPT_FOR)
    finishes_in_request(delete_in_batches(old))  # The next run takes any that are left.
    if not conf.sends_mail():
        return
    deadline = time.monotonic() + SECONDS_A_RUN
    for letter in chain(_due_notifications(), _due_digests()):
        progress.counts[_deliver(letter, progress)] += 1
        if time.monotonic() > deadline:
            run_soon("mail")
            break
    if deferred := progress.counts["deferred"]:
        raise Deferred(f"{deferred} of the mails will be tried again.")


def _deliver(letter: Letter, progress: Progress) -> str:
    """Return the outcome. One mail that is refused must not hold up everyone else's."""
    try:
        with localised_for(letter.user):
            outcome = letter.kind if letter.send() else "with nothing to send"
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
        progress.errors.append(f"Mail to {letter.user}: {error}")
        if _is_temporary(error) and letter.due_since > timezone.now() - TRIED_FOR:
            return "deferred"
        outcome = "refused"
    letter.settle()
    return outcome


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return any(code in TRY_AGAIN for code, _reply in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code in TRY_AGAIN


def _due_notifications() -> Iterator[Letter]:
    """The order is random, so that those who are deferred cannot fill every run."""
    waiting = Notification.objects.filter(to_mail=True)
    for user in get_user_model()._default_manager.filter(pk__in=waiting.values("user")).order_by("?"):
        if created := dict(waiting.filter(user=user).values_list("pk", "created")):
            send = partial(_mail_notifications, user, list(created))
            settle = partial(waiting.filter(pk__in=created).update, to_mail=False)
            yield Letter("notification mails", user, max(created.values()), send, settle)


def _due_digests() -> Iterator[Letter]:
    for choice in MailChoice.objects.filter(digest_days__gt=0).select_related("user").order_by("?"):
        now = timezone.now()
        due = choice.last_digest + choice.digest_period if choice.last_digest else now
        if due <= now:
            settle = partial(MailChoice.objects.filter(pk=choice.pk).update, last_digest=now)
            yield Letter("digests", choice.user, due, partial(_mail_digest, choice), settle)


def _mail_notifications(user: User, ids: list[int]) -> bool:
    if not MailChoice.of(user).notifications:
        return False
    unseen = inbox_of(user).filter(pk__in=ids, unread=True)[:MOST_LINES]
    lines = [hooks.DigestLine(str(row), row.get_absolute_url()) for row in unseen]
    return bool(lines) and _send(user, lines[0].title, {"": lines}, "notifications")


def _mail_digest(choice: MailChoice) -> bool:
    user = choice.user
    threads = Thread.objects.visible_to(user).filter(group__in=Group.objects.joined_by(user))
    threads = threads.filter(last_activity__gt=choice.last_digest or timezone.now() - choice.digest_period)
    active = [
        hooks.DigestLine(thread.title, thread.get_absolute_url(), thread.group.name)
        for thread in threads.select_related("group").by_activity()[:MOST_LINES]
    ]
    sections = {_("Active in your groups"): active}
    for more in hooks.digest_sections:
        sections |= more(user)
    sections = {title: lines for title, lines in sections.items() if lines}
    subject = _("Your digest from %(site)s") % {"site": SiteSettings.load().name}
    return bool(sections) and _send(user, subject, sections, "digest_days")


def _send(user: User, subject: str, sections: dict[str, list[hooks.DigestLine]], choice_field: str) -> bool:
    address = address_of(user)
    if not (address and user.is_active):
        return False
    token = signing.dumps([str(user.pk), choice_field], salt=SALT)
    unsubscribe = absolute_url(reverse("wiki:unsubscribe", args=[token]))
    context = {"sections": sections.items(), "root": absolute_url(""), "unsubscribe": unsubscribe}
    body = render_to_string("wiki/notifications/mail.txt", context)
    return bool(ListMail(subject, body, address, unsubscribe).send())
