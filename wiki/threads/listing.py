"""Posts, ready for `wiki/threads/posts.html`."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from precompiled import precompiled
from wiki.accounts.profiles import byline_fields
from wiki.core.types import Reader
from wiki.groups.access import Standing
from wiki.threads.access import may_change, may_mark_answer, may_reply
from wiki.threads.models import Attachment, Post, Reaction, Thread, Vote
from wiki.threads.reactions import Tally
from wiki.threads.rendering import render_missing


@dataclass
class ShownPost:
    post: Post
    gone: bool  # Depends on the clock, which a fragment must not read.
    vote: int
    changeable: bool
    reportable: bool
    attachments: list[Attachment]
    reactions: list[Tally]


def posts_context(user: Reader, standing: Standing, thread: Thread, numbers: range) -> dict[str, object]:
    span = (thread, numbers.start, numbers.stop - 1)
    posts = _posts(*span)
    for post in posts:
        post.thread = thread
    render_missing(posts)
    votes, files = dict(_votes(user, *span)), defaultdict(list)
    for attachment in _attachments(*span):
        files[attachment.post_id].append(attachment)
    tallies = _tallies(user, *span)
    shown = [
        ShownPost(
            post,
            post.is_gone,
            votes.get(post.pk, 0),
            may_change(user, standing, thread.group, post),
            user.pk not in (None, post.author_id),
            files[post.pk],
            tallies[post.pk],
        )
        for post in posts
    ]
    context = {"thread": thread, "group": thread.group, "standing": standing}
    rights = {"may_reply": may_reply(standing, thread), "may_mark": may_mark_answer(user, standing, thread)}
    return context | rights | {"posts": shown, "answer": _answer(thread, posts) if 0 in numbers else None}


def _tallies(user: Reader, thread: Thread, first: int, last: int) -> dict[int, list[Tally]]:
    tallies = defaultdict(list)
    if counts := _reactions(thread, first, last):
        own = set(_own_reactions(user, thread, first, last))
        for post_id, emoji, people in counts:
            tallies[post_id].append(Tally(emoji, people, (post_id, emoji) in own))
    return tallies


def _answer(thread: Thread, posts: list[Post]) -> Post | None:
    if not thread.answer:
        return None
    found = [post for post in posts if post.number == thread.answer] or _posts(thread, thread.answer, thread.answer)
    render_missing(found)
    return next((post for post in found if not post.is_gone), None)


def _between(thread: Thread, first: int, last: int) -> QuerySet:
    return Post.objects.filter(thread=thread, number__range=(first, last))


@precompiled
def _posts(thread: Thread, first: int, last: int) -> QuerySet:
    columns = [field.name for field in Post._meta.fields] + byline_fields("author") + byline_fields("moderator")
    posts = _between(thread, first, last).select_related("author__wiki_profile", "moderator__wiki_profile")
    return posts.only(*columns).order_by("number")


@precompiled
def _reactions(thread: Thread, first: int, last: int) -> QuerySet:
    rows = Reaction.objects.filter(post__in=_between(thread, first, last)).values_list("post", "emoji")
    return rows.annotate(people=Count("pk")).order_by("post", "emoji")


@precompiled
def _own_reactions(user: Reader, thread: Thread, first: int, last: int) -> QuerySet:
    return Reaction.objects.filter(user=user.pk, post__in=_between(thread, first, last)).values_list("post", "emoji")


@precompiled
def _votes(user: Reader, thread: Thread, first: int, last: int) -> QuerySet:
    return Vote.objects.filter(user=user.pk, post__in=_between(thread, first, last)).values_list("post", "value")


@precompiled
def _attachments(thread: Thread, first: int, last: int) -> QuerySet:
    return Attachment.objects.filter(post__in=_between(thread, first, last)).order_by("pk")
