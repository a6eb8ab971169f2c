from collections.abc import Iterable

from django.db import transaction
from django.db.models import F

from wiki import markup, signals
from wiki.groups.access import require
from wiki.groups.models import Group, Level
from wiki.threads.models import Post, Thread
from wiki.types import User


@transaction.atomic
def start_thread(user: User, group: Group, *, title: str, text: str) -> Thread:
    require(user, group, Level.POST)
    thread = Thread(group=group, author=user, title=title)
    thread.clean_fields()
    thread.save()
    _add_post(user, thread, 0, text)
    signals.interacted.send(Thread, user=user, item=thread, action="post")
    return thread


@transaction.atomic
def comment(user: User, thread: Thread, *, text: str) -> Post:
    require(user, thread.group, Level.COMMENT)
    row = Thread.objects.filter(pk=thread.pk)
    row.update(replies=F("replies") + 1)  # Also locks the thread, so that numbers are handed out in turn.
    post = _add_post(user, thread, thread.posts.latest("number").number + 1, text)
    row.update(last_activity=post.created)
    signals.interacted.send(Thread, user=user, item=thread, action="comment")
    return post


def _add_post(user: User, thread: Thread, number: int, text: str) -> Post:
    post = Post(thread=thread, number=number, author=user, text=text)
    post.clean_fields()
    post.html = markup.render(text)
    post.save()
    return post


def render_missing(posts: Iterable[Post]) -> None:
    for post in posts:
        if post.text and not post.html:
            post.html = markup.render(post.text)
            Post.objects.filter(pk=post.pk, text=post.text).update(html=post.html)
