from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from wiki.pages.models import Page
from wiki.threads.models import Post, Reaction, Thread, Vote, last_of
from wiki.threads.reactions import EMOJI
from wiki.threads.tags import store_tags
from wiki.transfer import records
from wiki.transfer.loading import files
from wiki.transfer.loading.target import Target

COPIED = {"text", "created", "edited", "moderated", "expires", "deleted", "score"}


def load(target: Target, record: records.Thread) -> None:
    if new := [post for post in record.posts if not target.made("post", post.key)]:
        _add_posts(target, record, new)
    for post in record.posts:
        made = target.made("post", post.key) if post.files else None
        if made and Post.objects.filter(pk=made.item_id, deleted=False).exists():
            files.add_attachments(target, made.item_id, post)


@transaction.atomic
def _add_posts(target: Target, record: records.Thread, new: list[records.Post]) -> None:
    """Add posts after whatever the thread has by now."""
    ends, times = [post.expires for post in new], [post.created for post in new]
    if made := target.made("thread", record.key):
        thread = Thread.objects.select_for_update().filter(pk=made.item_id).first()
        if not thread:
            return
        first = thread.replies + 1
        ends.append(thread.expires)
        times.append(thread.last_activity)
    else:
        thread, first = _new_thread(target, record), 0
    thread.replies = first + len(new) - 1
    thread.last_activity = max(filter(None, times), default=timezone.now())
    thread.expires = (thread.page and thread.page.trashed) or last_of(ends)
    thread.answer = thread.answer or next(
        (number for number, post in enumerate(new, first) if number and post.key == record.answer), None
    )
    thread.save()
    posts = Post.objects.bulk_create(
        Post(
            thread=thread,
            number=number,
            author=target.accounts.get(post.author),
            moderator=target.accounts.get(post.moderator),
            **post.model_dump(include=COPIED),
        )
        for number, post in enumerate(new, first)
    )
    Vote.objects.bulk_create(
        Vote(post=row, user=target.accounts[voter], value=value)
        for post, row in zip(new, posts, strict=True)
        for voter, value in post.votes.items()
        if voter in target.accounts
    )
    reactions = (
        Reaction(post=row, user=target.accounts[person], emoji=emoji)
        for post, row in zip(new, posts, strict=True)
        for emoji, people in post.reactions.items()
        for person in people
        if emoji in EMOJI and person in target.accounts
    )
    Reaction.objects.bulk_create(reactions, ignore_conflicts=True)
    if not made:
        _add_tags(target, thread, record.tags)
        target.record("thread", {record.key: thread.pk})
    target.record("post", {post.key: row.pk for post, row in zip(new, posts, strict=True)})


def _add_tags(target: Target, thread: Thread, tags: list[str]) -> None:
    try:
        if tags:
            store_tags(thread, tags)
    except ValidationError:
        target.report.note(thread.title, "has too many tags, or one that is too long, and so gets none")


def _new_thread(target: Target, record: records.Thread) -> Thread:
    opening, made = record.posts[0], target.made("page", record.page)
    return Thread(
        group=target.group,
        page=Page.with_trash.filter(pk=made.item_id, discussion=None).first() if made else None,
        title=record.title or "Untitled",
        author=target.accounts.get(opening.author),
        created=opening.created,
        pinned=record.pinned,
        locked=record.locked,
    )
