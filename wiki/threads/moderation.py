"""What moderators do to threads, and how members ask them to."""

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki import signals
from wiki.accounts import rates
from wiki.core.batches import delete_in_batches, finishes_in_request
from wiki.core.shown import fingerprint, require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.models import Level, LogEntry
from wiki.threads.actions import hide, remove_if_empty
from wiki.threads.locks import lock_post, lock_thread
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


def delete_thread(user: User, thread: Thread, *, shown: str | None = None) -> None:
    """`shown` is the number of replies. The thread expires at once, so the expiry job finishes a long one."""
    with transaction.atomic():
        _log(user, thread, Action.DELETED_THREAD)
        if current := lock_thread(thread.pk):
            require_unchanged(shown, current.replies, _("The thread was not deleted, because it has new replies."))
        Report.objects.filter(post__thread=thread).delete()
        thread.posts.update(expires=timezone.now())
        hide(thread)
    finishes_in_request(delete_in_batches(Thread.objects.filter(pk=thread.pk)))


@transaction.atomic
def report(user: User, post: Post, *, reason: str) -> None:
    """Anyone signed in who can read a post may report it."""
    post = lock_post(post)
    if post.is_gone:
        raise Http404
    rates.spend(user, "report")
    row, created = Report.objects.update_or_create(
        post=post, reporter=user, defaults={"reason": reason}, create_defaults={"reason": reason, "text": post.text}
    )
    row.clean_fields()
    if created:
        signals.reported.send(Post, post=post, user=user)


@transaction.atomic
def dismiss_reports(user: User, post: Post, *, shown: str | None = None) -> None:
    post = lock_post(post)
    _log(user, post.thread, Action.DISMISSED)
    require_unchanged(shown, case_of(post))
    post.reports.all().delete()
    remove_if_empty(post.thread)


def case_of(post: Post) -> str:
    """What dismissing a post's reports is decided on."""
    return fingerprint(post.wording, sorted((report.pk, report.reason) for report in post.reports.all()))


def _log(user: User, thread: Thread, action: str) -> None:
    require(user, thread.group, Level.MODERATE)
    thread.group.log.create(actor=user, action=action, subject=thread.title)
