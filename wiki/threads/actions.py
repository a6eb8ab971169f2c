from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki import signals
from wiki.accounts import rates
from wiki.core.http import incidental_write
from wiki.core.shown import fingerprint, require_unchanged
from wiki.core.types import User
from wiki.groups.access import require, standing_in
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level, LogEntry, Voting
from wiki.pages.models import Page
from wiki.threads import attachments, rendering
from wiki.threads.access import may_change, may_reply
from wiki.threads.locks import lock_post, lock_thread
from wiki.threads.models import Post, ReadMark, Thread, Vote, last_of
from wiki.threads.tags import cleaned_tags, store_tags, tags_of

HIDING_MARGIN = timedelta(days=1)  # So that a hidden thread has expired by the database's clock too.
ALLOWED_VOTES = {Voting.OFF: (0,), Voting.UP: (0, 1), Voting.UP_AND_DOWN: (-1, 0, 1)}


def start_thread(
    user: User, group: Group, *, title: str, text: str, files: Sequence[File] = (), tags: Sequence[str] = ()
) -> Thread:
    require(user, group, Level.POST)
    with attachments.staged_files(files) as ready, transaction.atomic():
        names = cleaned_tags(tags)  # Before any file is moved into place.
        thread = _open(user, Thread(group=group, author=user, title=title), text, ready).thread
        if names:
            store_tags(thread, names)
        return thread


def comment(user: User, thread: Thread, *, text: str, files: Sequence[File] = ()) -> Post:
    with attachments.staged_files(files) as ready, transaction.atomic():
        return _reply(user, thread, text, ready)


def discuss_page(user: User, page: Page, *, text: str, files: Sequence[File] = ()) -> Post:
    """Comment on a page. The first comment opens its discussion."""
    require(user, page.group, Level.COMMENT)
    with attachments.staged_files(files) as ready, transaction.atomic():
        lock_group(page.group_id)
        if not Page.objects.filter(pk=page.pk).exists():
            raise ValidationError(_("This page has been moved to the trash."))
        if thread := Thread.objects.current().filter(page=page).first():
            return _reply(user, thread, text, ready)
        Thread.objects.filter(page=page).update(page=None)  # It has expired, and will be erased.
        return _open(user, Thread(group=page.group, page=page, author=user, title=page.title), text, ready)


def _open(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    thread.title = thread.title.strip()
    thread.clean_fields()
    thread.save()
    return _add_post(user, thread, text, files)


def _reply(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    current = lock_thread(thread.pk)  # Numbers are handed out in turn.
    if not current or not Thread.objects.current().filter(pk=thread.pk).exists():
        raise ValidationError(_("This thread has been deleted. Your text is kept below."))
    if not may_reply(standing_in(user, current.group), current):
        raise PermissionDenied
    current.replies += 1
    return _add_post(user, current, text, files)


def _add_post(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    rates.spend(user, "post")
    now, lifetime = timezone.now(), thread.group.post_lifetime
    post = Post(thread=thread, number=thread.replies, author=user, created=now)
    post.expires = now + lifetime if lifetime else None
    _write(post, text)
    if files:
        attachments.attach(user, post, files)
        rendering.refresh(post)  # Its text may embed them.
    expires = last_of([post.expires, thread.expires]) if post.number else post.expires
    Thread.objects.filter(pk=thread.pk).update(replies=post.number, last_activity=now, expires=expires)
    ReadMark.objects.filter(user=user, thread=thread, number=post.number - 1).update(number=post.number)
    signals.interacted.send(Thread, user=user, item=thread, action="comment" if post.number else "post")
    signals.posted.send(Post, post=post)
    return post


def _write(post: Post, text: str) -> None:
    post.text = text.replace("\r\n", "\n") if text.strip() else ""
    post.html = ""  # Saving indexes the post, and its old words must not stay findable.
    post.clean_fields(exclude=["thread", "author", "created"])
    post.save()
    rendering.refresh(post)


@transaction.atomic
def edit_post(
    user: User,
    post: Post,
    *,
    text: str,
    title: str = "",
    tags: Sequence[str] | None = None,
    remove: Sequence[int] = (),
    shown: str | None = None,
) -> Post:
    """`title` and `tags` are the thread's, and count only for its first post. `remove` has ids of attachments."""
    post = _changeable(user, post, LogEntry.Action.EDITED_POST)
    retagged = tags is not None and cleaned_tags(tags) != tags_of(post.thread)
    if text.replace("\r\n", "\n") != post.text or title not in ("", post.thread.title) or retagged:
        warning = _("This post has been changed since you opened it. Save again to replace what it says now.")
        require_unchanged(shown, editable_state(post), warning)
    rates.spend(user, "post")
    before = post.text, post.thread.title
    if title and post.number == 0:
        post.thread.title = title.strip()
        post.thread.clean_fields(exclude=["author", "created"])
        post.thread.save(update_fields=["title"])
    if tags is not None and post.number == 0:
        store_tags(post.thread, tags)
    removed, _by_model = post.attachments.filter(pk__in=remove).delete()
    if removed or (text.replace("\r\n", "\n"), post.thread.title) != before:
        post.edited, post.moderated = timezone.now(), post.author_id != user.pk
        post.moderator = user if post.moderated else None
    _write(post, text)
    signals.post_edited.send(Post, post=post, user=user)
    return post


def editable_state(post: Post) -> str:
    """What an edit is decided on. The first post's form also has the thread's tags."""
    tags = [] if post.number else tags_of(post.thread)
    return fingerprint(post.wording, tags) if tags else post.wording


@transaction.atomic
def delete_post(user: User, post: Post, *, shown: str | None = None) -> None:
    """A moderator who deletes somebody's post has dealt with its reports. Its author has not."""
    post = _changeable(user, post, LogEntry.Action.DELETED_POST)
    require_unchanged(shown, post.wording)
    if post.author_id != user.pk:
        post.reports.all().delete()
    erase(post)


def _changeable(user: User, post: Post, action: str) -> Post:
    """The post, locked and fresh. A change to somebody else's goes in the moderation log."""
    post = lock_post(post)
    group = post.thread.group
    if post.is_gone or not may_change(user, standing_in(user, group), group, post):
        raise PermissionDenied
    if post.author_id != user.pk:
        subject = f"{post} ({post.author.get_username()})" if post.author else str(post)
        group.log.create(actor=user, action=action, subject=subject)
    return post


def erase_each(posts: QuerySet[Post]) -> None:
    for post in posts.only("thread"):
        with transaction.atomic(), suppress(Http404):
            erase(lock_post(post))


def erase(post: Post) -> None:
    """Empty a post, whose thread the caller has locked. The replies to it and the reports of it stay."""
    for related in (post.attachments, post.links, post.votes, post.reactions):
        related.all().delete()
    post.reports.filter(author=None).update(author=post.author_id)
    post.text, post.html, post.author, post.expires, post.score, post.deleted = "", "", None, None, 0, True
    post.moderated, post.moderator = False, None
    post.save()
    Thread.objects.filter(pk=post.thread_id, answer=post.number).update(answer=None)
    if post.number == 0:
        Thread.objects.filter(pk=post.thread_id).update(author=None)
    remove_if_empty(post.thread)


def remove_if_empty(thread: Thread) -> None:
    """Delete a thread that has no posts left. While a report in it is open, it is hidden instead."""
    if thread.posts.filter(deleted=False).exists():
        return
    if thread.posts.exclude(reports=None).exists():
        hide(thread)
    else:
        thread.delete()


def hide(thread: Thread) -> None:
    Thread.objects.filter(pk=thread.pk).update(expires=timezone.now() - HIDING_MARGIN, page=None)


@transaction.atomic
def vote(user: User, post: Post, value: int) -> int:
    """Set the user's vote to 1, -1 or 0 (none), and return the post's score."""
    group = post.thread.group
    require(user, group, Level.READ)
    if value not in ALLOWED_VOTES[Voting(group.voting)]:
        raise PermissionDenied
    post = lock_post(post)
    if post.is_gone:
        raise Http404
    before = post.votes.filter(user=user).aggregate(value=Sum("value", default=0))["value"]
    post.votes.filter(user=user).delete()
    if value:
        post.votes.create(user=user, value=value)
    Post.objects.filter(pk=post.pk).update(score=F("score") + value - before)
    if value > 0 >= before:
        signals.interacted.send(Thread, user=user, item=post.thread, action="vote")
    return post.score + value - before


def withdraw_votes(user: User, posts: QuerySet[Post]) -> None:
    for post in posts.only("thread"):
        with transaction.atomic():
            lock_thread(post.thread_id)
            for cast in Vote.objects.filter(user=user, post=post):
                Post.objects.filter(pk=post.pk).update(score=F("score") - cast.value)
                cast.delete()


@incidental_write()
def mark_read(user: User, thread: Thread, number: int) -> None:
    marks = _read_mark(user, thread)
    if not marks:
        ReadMark.objects.bulk_create([ReadMark(user=user, thread=thread, number=number)], ignore_conflicts=True)
    elif marks[0] < number:
        ReadMark.objects.filter(user=user, thread=thread, number__lt=number).update(number=number)
    else:
        return
    signals.thread_read.send(Thread, user=user, thread=thread, number=number)


@precompiled
def _read_mark(user: User, thread: Thread) -> QuerySet:
    return ReadMark.objects.filter(user=user, thread=thread).values_list("number", flat=True)
