"""Moving a thread to another group, and merging one thread into another.

Either may show posts to people who could not read them. The moderator is then told, and must ask again: `shown` carries
what they were told. A caller that needs no warning passes None.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from wiki import signals
from wiki.core.shown import fingerprint, require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level, LogEntry
from wiki.threads.locks import lock_thread
from wiki.threads.models import MergedThread, PostLink, Thread, last_of
from wiki.threads.tags import MOST_TAGS, store_tags, tags_of


@transaction.atomic
def move(user: User, thread: Thread, group: Group, *, shown: str | None) -> None:
    """The user moderates the thread's group, and may start threads in the other."""
    source, group = _lock_groups(thread.group_id, group.pk)
    require(user, source, Level.MODERATE)
    require(user, group, Level.POST)
    thread = _lock(thread)
    _require_no_page(thread)
    if source == group:
        return
    _require_warned(source, group, shown)
    _leave_group(thread)
    thread.group, thread.pinned = group, False
    thread.save(update_fields=["group", "pinned"])
    _log(user, LogEntry.Action.MOVED, thread, source, group)
    signals.thread_moved.send(Thread, thread=thread)


@transaction.atomic
def merge(user: User, thread: Thread, into: Thread, *, shown: str | None) -> int:
    """Put the thread's posts after the other's, and return the number of the first. The user moderates both."""
    source, group = _lock_groups(thread.group_id, into.group_id)
    require(user, source, Level.MODERATE)
    require(user, group, Level.MODERATE)
    if thread == into:
        raise ValidationError(_("A thread cannot be merged into itself."))
    locked = {row.pk: _lock(row) for row in sorted((thread, into), key=lambda row: row.pk)}
    thread, into = locked[thread.pk], locked[into.pk]
    _require_no_page(thread)
    if source != group:
        _require_warned(source, group, shown)
        _leave_group(thread)
    offset = _append(thread, into)
    MergedThread.objects.filter(into=thread).update(into=into, offset=F("offset") + offset)
    MergedThread.objects.create(pk=thread.pk, into=into, offset=offset)
    _log(user, LogEntry.Action.MERGED, thread, source, group)
    signals.thread_merging.send(Thread, thread=thread, into=into)
    thread.delete()
    signals.thread_moved.send(Thread, thread=into)
    return offset


def _append(thread: Thread, into: Thread) -> int:
    offset, own_tags = into.replies + 1, tags_of(into)
    thread.posts.update(thread=into, number=F("number") + offset)
    into.replies = offset + thread.replies
    into.last_activity = max(into.last_activity, thread.last_activity)
    into.expires = last_of([into.expires, thread.expires])
    into.save(update_fields=["replies", "last_activity", "expires"])
    into.posts.get(number=offset).save(update_fields=["text"])  # Its search entry held the old title.
    store_tags(into, [*dict.fromkeys(own_tags + tags_of(thread))][:MOST_TAGS])
    return offset


def _lock_groups(source: int, target: int) -> tuple[Group, Group]:
    locked = {pk: lock_group(pk) for pk in sorted({source, target})}
    return locked[source], locked[target]


def _lock(thread: Thread) -> Thread:
    current = lock_thread(thread.pk)
    if not current or not Thread.objects.current().filter(pk=thread.pk).exists():
        raise Http404
    if current.group_id != thread.group_id:
        raise ValidationError(_("Somebody has just moved that thread. Look again."))
    return current


def _require_no_page(thread: Thread) -> None:
    if thread.page_id:
        raise ValidationError(_("A page's discussion stays with its page."))


def _require_warned(source: Group, target: Group, shown: str | None) -> None:
    if warning := _new_readers(source, target):
        again = _("Nothing has been done yet. Send this again to go ahead.")
        require_unchanged(shown, fingerprint(target.pk, warning), f"{warning} {again}")


def _new_readers(source: Group, target: Group) -> str:
    """Say who reads the target but not the source, or return "" if nobody does."""
    if target.is_public and not source.is_public:
        return _("%(group)s is public, so anyone will be able to read these private posts.") % {"group": target}
    members = target.memberships.active()
    banned = source.memberships.banned()
    if target.is_public:
        count = banned.exclude(user__in=target.memberships.banned().values("user")).count()
    elif source.is_public:
        count = members.filter(user__in=banned.values("user")).count()
    else:
        count = members.exclude(user__in=source.memberships.active().values("user")).count()
    if not count:
        return ""
    return ngettext(
        "In %(group)s, %(count)s person who cannot read these posts now will be able to.",
        "In %(group)s, %(count)s people who cannot read these posts now will be able to.",
        count,
    ) % {"group": target, "count": count}


def _leave_group(thread: Thread) -> None:
    """A post's HTML and links are made from its group's pages, of which another group must learn nothing."""
    PostLink.objects.filter(source__thread=thread).delete()
    thread.posts.update(html="")


def _log(user: User, action: str, thread: Thread, *groups: Group) -> None:
    for group in set(groups):
        group.log.create(actor=user, action=action, subject=thread.title)
