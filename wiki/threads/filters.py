"""The ways to list threads: Latest, Unread, Top and Unanswered, each perhaps narrowed to a tag."""

from collections.abc import Iterable

from django.core.paginator import Page
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wiki.core.http import paged, typed
from wiki.core.types import Reader
from wiki.threads.models import Post, ReadMark, Thread, ThreadQuerySet, unexpired
from wiki.threads.tags import tag_of, tags_by_thread

THREADS_PER_PAGE = 20
VIEWS = {"": _("Latest"), "unread": _("Unread"), "top": _("Top"), "unanswered": _("Unanswered")}


def chosen(request: HttpRequest) -> tuple[str, str]:
    """Return the view and the tag that the request asks for."""
    view = request.GET.get("view", "")
    return view if view in views_for(request.user) else "", tag_of(typed(request, "tag"))


def views_for(user: Reader) -> dict[str, object]:
    return {name: label for name, label in VIEWS.items() if user.is_authenticated or name != "unread"}


def narrowed(threads: ThreadQuerySet, user: Reader, view: str, tag: str) -> ThreadQuerySet:
    threads = threads.by_activity()
    if tag:
        threads = threads.filter(tags__name=tag)
    standing_posts = Post.objects.filter(unexpired(), deleted=False)
    match view:
        case "unread":
            later = standing_posts.filter(thread=OuterRef("thread"), number__gt=OuterRef("number"))
            at_the_end = Q(number__gte=OuterRef("replies")) | ~Exists(later)
            caught_up = ReadMark.objects.filter(at_the_end, user=user.pk, thread=OuterRef("pk"))
            return threads.exclude(Exists(caught_up))
        case "top":
            votes = Post.objects.filter(thread=OuterRef("pk"), number=0).values("score")
            return threads.order_by((F("replies") + Subquery(votes)).desc(), "-last_activity", "-pk")
        case "unanswered":
            replies = standing_posts.filter(thread=OuterRef("pk"), number__gt=0)
            own = Post.objects.filter(pk=OuterRef("pk"), author=F("thread__author"))
            return threads.filter(~Exists(replies.exclude(Exists(own))), answer=None, page=None)
    return threads


def page_of(request: HttpRequest, threads: ThreadQuerySet, *related: str) -> Page:
    """Return the page of the threads that the request asks for, with just what `for_list` loads."""
    page = paged(request, narrowed(threads, request.user, *chosen(request)).values_list("pk"), THREADS_PER_PAGE)
    ids = [pk for (pk,) in page]
    rows = {thread.pk: thread for thread in Thread.objects.filter(pk__in=ids).for_list(request.user, *related)}
    page.object_list = [rows[pk] for pk in ids if pk in rows]
    return page


def list_context(request: HttpRequest, threads: Iterable[Thread]) -> dict[str, object]:
    """Return what `wiki/threads/filters.html` and `wiki/threads/list.html` need."""
    view, tag = chosen(request)
    views = views_for(request.user).items()
    return {"threads": threads, "tags": tags_by_thread(threads), "views": views, "view": view, "tag": tag}
