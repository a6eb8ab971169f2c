"""What moderators do to threads, and how members ask them to."""

from django.db import transaction

from wiki import signals
from wiki.accounts import rates
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.models import Level, LogEntry
from wiki.threads.models import Post, Report, Thread

Action = LogEntry.Action


@transaction.atomic
def pin(user: User, thread: Thread, *, on: bool) -> None:
    _log(user, thread, Action.PINNED if on else Action.UNPINNED)
    Thread.objects.filter(pk=thread.pk).update(pinned=on)


@transaction.atomic
def lock(user: User, thread: Thread, *, on: bool) -> None:
    _log(user, thread, Action.LOCKED if on else Action.UNLOCKED)
    Thread.objects.filter(pk=thread.pk).update(locked=on)


@transaction.atomic
def delete_thread(user: User, thread: Thread) -> None:
    _log(user, thread, Action.DELETED_THREAD)
    thread.delete()


@transaction.atomic
def report(user: User, post: Post, *, reason: str) -> None:
    """Anyone signed in who can read a post may report it."""
    rates.spend(user, "report")
    row, created = Report.objects.update_or_create(
        post=post, reporter=user, defaults={"reason": reason}, create_defaults={"reason": reason, "text": post.text}
    )
    row.clean_fields()
    if created:
        signals.reported.send(Post, post=post, user=user)


@transaction.atomic
def dismiss_reports(user: User, post: Post) -> None:
    _log(user, post.thread, Action.DISMISSED)
    post.reports.all().delete()


def _log(user: User, thread: Thread, action: str) -> None:
    require(user, thread.group, Level.MODERATE)
    thread.group.log.create(actor=user, action=action, subject=thread.title)
