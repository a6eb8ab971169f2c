"""Posts, ready for `wiki/threads/posts.html`."""

from collections import defaultdict
from dataclasses import dataclass

from django.urls import reverse

from wiki.groups.access import Standing
from wiki.threads import actions
from wiki.threads.access import may_change, may_reply
from wiki.threads.models import Attachment, Post, Thread, Vote
from wiki.types import Reader


@dataclass
class ShownPost:
    post: Post
    path: str  # The start of the URLs that act on it.
    vote: int
    changeable: bool
    attachments: list[Attachment]


def posts_context(user: Reader, standing: Standing, thread: Thread, numbers: range) -> dict[str, object]:
    rows = thread.posts.filter(number__range=(numbers.start, numbers.stop - 1)).select_related("author")
    posts = list(rows.order_by("number"))
    actions.render_missing(posts)
    ids, url = [post.pk for post in posts], reverse("wiki:thread", args=[thread.pk])
    votes = dict(Vote.objects.filter(user=user.pk, post__in=ids).values_list("post", "value")) if user.pk else {}
    files = defaultdict(list)
    for attachment in Attachment.objects.filter(post__in=ids).order_by("pk"):
        files[attachment.post_id].append(attachment)
    shown = [
        ShownPost(
            post,
            f"{url}{post.number}/",
            votes.get(post.pk, 0),
            may_change(user, standing, thread.group, post),
            files[post.pk],
        )
        for post in posts
    ]
    context = {"thread": thread, "group": thread.group, "standing": standing}
    return context | {"posts": shown, "may_reply": may_reply(standing, thread)}
