"""Posts, ready for `wiki/threads/posts.html`."""

from collections import defaultdict
from dataclasses import dataclass

from django.contrib.auth import get_user_model
from django.db.models import QuerySet

from precompiled import precompiled
from wiki.core.types import Reader
from wiki.groups.access import Standing
from wiki.threads.access import may_change, may_reply
from wiki.threads.models import Attachment, Post, Thread, Vote
from wiki.threads.rendering import render_missing


@dataclass
class ShownPost:
    post: Post
    gone: bool  # Depends on the clock, which a fragment must not read.
    vote: int
    changeable: bool
    reportable: bool
    attachments: list[Attachment]


def posts_context(user: Reader, standing: Standing, thread: Thread, numbers: range) -> dict[str, object]:
    span = (thread, numbers.start, numbers.stop - 1)
    posts = _posts(*span)
    for post in posts:
        post.thread = thread
    render_missing(posts)
    votes, files = dict(_votes(user, *span)), defaultdict(list)
    for attachment in _attachments(*span):
        files[attachment.post_id].append(attachment)
    shown = [
        ShownPost(
            post,
            post.is_gone,
            votes.get(post.pk, 0),
            may_change(user, standing, thread.group, post),
            user.pk not in (None, post.author_id),
            files[post.pk],
        )
        for post in posts
    ]
    context = {"thread": thread, "group": thread.group, "standing": standing}
    return context | {"posts": shown, "may_reply": may_reply(standing, thread)}


def _between(thread: Thread, first: int, last: int) -> QuerySet:
    return Post.objects.filter(thread=thread, number__range=(first, last))


@precompiled
def _posts(thread: Thread, first: int, last: int) -> QuerySet:
    columns = [field.name for field in Post._meta.fields] + [f"author__{get_user_model().USERNAME_FIELD}"]
    return _between(thread, first, last).select_related("author").only(*columns).order_by("number")


@precompiled
def _votes(user: Reader, thread: Thread, first: int, last: int) -> QuerySet:
    return Vote.objects.filter(user=user.pk, post__in=_between(thread, first, last)).values_list("post", "value")


@precompiled
def _attachments(thread: Thread, first: int, last: int) -> QuerySet:
    return Attachment.objects.filter(post__in=_between(thread, first, last)).order_by("pk")
