"""Every write to a thread or its posts locks the thread first. `wiki.groups.locks` has the whole order."""

from django.http import Http404

from wiki.threads.models import Post, Thread


def lock_thread(thread_id: int) -> Thread | None:
    """Return the thread as it now stands, or None if it was deleted while we waited."""
    return Thread.objects.select_for_update(no_key=True).filter(pk=thread_id).first()


def lock_post(post: Post) -> Post:
    """Return the post as it now stands, with its thread locked."""
    thread = lock_thread(post.thread_id)
    if thread and (current := thread.posts.filter(pk=post.pk).first()):
        return current
    raise Http404
