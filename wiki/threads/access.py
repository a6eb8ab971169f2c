from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from precompiled import precompiled
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.access import Standing
from wiki.groups.models import Group, Level
from wiki.threads.models import MergedThread, Post, Thread


def access_thread(user: Reader, pk: int) -> Thread:
    return sole(_thread(user, pk))


@precompiled
def _thread(user: Reader, pk: int) -> QuerySet:
    return Thread.objects.visible_to(user).select_related("group").filter(pk=pk)


def access_post(user: Reader, thread_pk: int, number: int) -> Post:
    thread = access_thread(user, thread_pk)
    return get_object_or_404(thread.posts.visible_to(user), number=number)


def access_reported_post(user: Reader, thread_pk: int, number: int) -> Post:
    """A report outlives its post, so this finds posts that have been deleted or have expired too."""
    posts = Post.objects.filter(thread__group__in=Group.objects.visible_to(user))
    return get_object_or_404(posts, thread=thread_pk, number=number)


def may_reply(standing: Standing, thread: Thread) -> bool:
    return standing.level >= (Level.MODERATE if thread.locked else Level.COMMENT)


def may_change(user: Reader, standing: Standing, group: Group, post: Post) -> bool:
    """Whether the user may edit or delete the post."""
    if standing.level >= Level.MODERATE:
        return True
    if post.author_id != user.pk or not may_reply(standing, post.thread):
        return False
    if group.edit_window is None:
        return True
    return post.created is not None and timezone.now() < post.created + group.edit_window


def may_mark_answer(user: Reader, standing: Standing, thread: Thread) -> bool:
    if standing.level >= Level.MODERATE:
        return True
    return thread.author_id == user.pk and may_reply(standing, thread)


def access_merged(user: Reader, pk: int) -> MergedThread:
    """Find where a thread that was merged away has gone, if the user may read it there."""
    return get_object_or_404(MergedThread, pk=pk, into__in=Thread.objects.visible_to(user))


def access_thread_or_successor(user: Reader, pk: int) -> Thread:
    return next(iter(_thread(user, pk)), None) or access_merged(user, pk).into
