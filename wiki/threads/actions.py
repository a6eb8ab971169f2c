from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from precompiled import precompiled
from wiki import signals
from wiki.accounts import rates
from wiki.core.types import User
from wiki.groups.access import require, standing_in
from wiki.groups.models import Group, Level, LogEntry, Voting
from wiki.pages.models import Page
from wiki.threads import attachments, rendering
from wiki.threads.access import may_change, may_reply
from wiki.threads.models import Post, ReadMark, Thread, last_of

ALLOWED_VOTES = {Voting.OFF: (0,), Voting.UP: (0, 1), Voting.UP_AND_DOWN: (-1, 0, 1)}


def start_thread(user: User, group: Group, *, title: str, text: str, files: Sequence[File] = ()) -> Thread:
    require(user, group, Level.POST)
    with attachments.staged_files(files) as ready, transaction.atomic():
        return _open(user, Thread(group=group, author=user, title=title), text, ready).thread


def comment(user: User, thread: Thread, *, text: str, files: Sequence[File] = ()) -> Post:
    with attachments.staged_files(files) as ready, transaction.atomic():
        return _reply(user, thread, text, ready)


def discuss_page(user: User, page: Page, *, text: str, files: Sequence[File] = ()) -> Post:
    """Comment on a page. The first comment opens its discussion."""
    require(user, page.group, Level.COMMENT)
    with attachments.staged_files(files) as ready, transaction.atomic():
        Page.objects.select_for_update().only("pk").get(pk=page.pk)
        if thread := Thread.objects.current().filter(page=page).first():
            return _reply(user, thread, text, ready)
        Thread.objects.filter(page=page).delete()  # It has expired.
        return _open(user, Thread(group=page.group, page=page, author=user, title=page.title), text, ready)


def _open(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    thread.title = thread.title.strip()
    thread.clean_fields()
    thread.save()
    return _add_post(user, thread, text, files)


def _reply(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    thread = Thread.objects.select_for_update().get(pk=thread.pk)  # Numbers are handed out in turn.
    if not may_reply(standing_in(user, thread.group), thread):
        raise PermissionDenied
    thread.replies += 1
    return _add_post(user, thread, text, files)


def _add_post(user: User, thread: Thread, text: str, files: attachments.Staged) -> Post:
    rates.spend(user, "post")
    now, lifetime = timezone.now(), thread.group.post_lifetime
    post = Post(thread=thread, number=thread.replies, author=user, created=now)
    post.expires = now + lifetime if lifetime else None
    _write(post, text)
    attachments.attach(user, post, files)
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
def edit_post(user: User, post: Post, *, text: str, title: str = "") -> Post:
    """`title` renames the thread, and counts only for its first post."""
    post = _changeable(user, post, LogEntry.Action.EDITED_POST)
    rates.spend(user, "post")
    before = post.text, post.thread.title
    if title and post.number == 0:
        post.thread.title = title.strip()
        post.thread.clean_fields(exclude=["author", "created"])
        post.thread.save(update_fields=["title"])
    if (text.replace("\r\n", "\n"), post.thread.title) != before:
        post.edited = timezone.now()
    _write(post, text)
    signals.post_edited.send(Post, post=post, user=user)
    return post


@transaction.atomic
def delete_post(user: User, post: Post) -> None:
    erase(_changeable(user, post, LogEntry.Action.DELETED_POST))


def _changeable(user: User, post: Post, action: str) -> Post:
    """The post, locked and fresh. A change to somebody else's goes in the moderation log."""
    post = Post.objects.select_for_update().get(pk=post.pk)
    group = post.thread.group
    if post.is_gone or not may_change(user, standing_in(user, group), group, post):
        raise PermissionDenied
    if post.author_id != user.pk:
        subject = f"{post} ({post.author.get_username()})" if post.author else str(post)
        group.log.create(actor=user, action=action, subject=subject)
    return post


@transaction.atomic
def erase(post: Post) -> None:
    """Empty a post. The replies to it stay; a thread with nothing left goes."""
    for related in (post.attachments, post.links, post.reports, post.votes):
        related.all().delete()
    post.text, post.html, post.author, post.expires, post.score, post.deleted = "", "", None, None, 0, True
    post.save()
    if not post.thread.posts.filter(deleted=False).exists():
        post.thread.delete()
    elif post.number == 0:
        Thread.objects.filter(pk=post.thread_id).update(author=None)


@transaction.atomic
def vote(user: User, post: Post, value: int) -> int:
    """Set the user's vote to 1, -1 or 0 (none), and return the post's score."""
    group = post.thread.group
    require(user, group, Level.READ)
    if value not in ALLOWED_VOTES[Voting(group.voting)]:
        raise PermissionDenied
    row = Post.objects.select_for_update().filter(pk=post.pk)
    score = row.values_list("score", flat=True).get()
    before = post.votes.filter(user=user).aggregate(value=Sum("value", default=0))["value"]
    post.votes.filter(user=user).delete()
    if value:
        post.votes.create(user=user, value=value)
    row.update(score=F("score") + value - before)
    if value > 0 >= before:
        signals.interacted.send(Thread, user=user, item=post.thread, action="vote")
    return score + value - before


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
