"""The mail job: unseen notifications, and digests. Each is marked only once the server has taken it."""

from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.contrib.auth import get_user_model
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from wiki import hooks
from wiki.accounts.models import SiteSettings
from wiki.core import conf
from wiki.core.http import absolute_url
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.notifications.models import MailChoice, Notification, inbox_of
from wiki.threads.models import Thread

KEPT_FOR = timedelta(days=180)
MOST_LINES = 20
SALT = "wiki.unsubscribe"


def run(progress: Progress) -> None:
    Notification.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    if not conf.sends_mail():
        return
    waiting = Notification.objects.filter(to_mail=True)
    for user in get_user_model()._default_manager.filter(pk__in=waiting.values("user")):
        batch = list(waiting.filter(user=user).values_list("pk", flat=True))
        if MailChoice.of(user).notifications:
            progress.counts["notification mails"] += _mail_notifications(user, batch)
        waiting.filter(pk__in=batch).update(to_mail=False)
    for choice in MailChoice.objects.filter(digest_days__gt=0).select_related("user"):
        if not choice.last_digest or choice.last_digest + choice.digest_period <= timezone.now():
            progress.counts["digests"] += _mail_digest(choice)
            MailChoice.objects.filter(pk=choice.pk).update(last_digest=timezone.now())


def _mail_notifications(user: User, ids: list[int]) -> bool:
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
    address = getattr(user, user.get_email_field_name(), "")
    if not (address and user.is_active):
        return False
    token = signing.dumps([str(user.pk), choice_field], salt=SALT)
    unsubscribe = absolute_url(reverse("wiki:unsubscribe", args=[token]))
    context = {"sections": sections.items(), "root": absolute_url(""), "unsubscribe": unsubscribe}
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    body = render_to_string("wiki/notifications/mail.txt", context)
    try:
        return bool(EmailMessage(" ".join(subject.split()), body, to=[address], headers=headers).send())
    except (SMTPRecipientsRefused, ValueError):  # One bad address must not hold up everyone else's mail.
        return False
