"""The reading view: what is unread in all of a member's groups."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from precompiled import precompiled
from wiki import signals
from wiki.core.forms import Form
from wiki.core.http import absolute_url, errors_to, form_for
from wiki.core.types import SignedInRequest, User
from wiki.groups.access import standing_in
from wiki.groups.models import Group, Level
from wiki.threads import actions
from wiki.threads.models import Post, ReadMark, Thread, ThreadQuerySet, Vote
from wiki.threads.rendering import render_missing

PAGE_SIZE = 20


class ShareForm(Form):
    group = forms.ModelChoiceField(Group.objects.none(), label=_("Share with"), empty_label=None)
    note = forms.CharField(label=_("Your note"), required=False, max_length=5000, widget=forms.Textarea({"rows": 4}))

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        joined = Group.objects.joined_by(user).order_by("name")
        open_to_them = [group.pk for group in joined if standing_in(user, group).level >= Level.POST]
        self.fields["group"].queryset = joined.filter(pk__in=open_to_them)  # type: ignore[attr-defined]


def unread_by(user: User) -> ThreadQuerySet:
    threads = Thread.objects.current().filter(group__in=Group.objects.joined_by(user)).with_unread(user)
    return threads.filter(Q(unread=None) | Q(unread__gt=0)).exclude(author=user, replies=0)


@login_required
def index(request: SignedInRequest) -> HttpResponse:
    """Pages follow on from a thread and not from a number, since reading one page shortens the list."""
    newest, after = next(iter(_newest_post()), 0), request.GET.get("after", "")
    last = Thread.objects.visible_to(request.user).filter(pk=after).first() if after.isdecimal() else None
    shown = _unread(request.user, last.last_activity, last.pk) if last else _unread(request.user, None, None)
    posts = {post.thread_id: post for post in _openings(shown) if not post.is_gone}
    render_missing(posts.values())
    liked = set(_liked(request.user, list(posts.values())))
    items = [
        {"thread": thread, "post": (post := posts.get(thread.pk)), "liked": post and post.pk in liked}
        | {"shareable": bool(_public_address(thread))}
        for thread in shown[:PAGE_SIZE]
    ]
    context = {
        "items": items,
        "after": shown[PAGE_SIZE - 1].pk if len(shown) > PAGE_SIZE else None,
        "newest": newest,
    }
    return render(request, "media_jobs/reading.html", context)


@precompiled
def _unread(user: User, before: datetime | None, before_pk: int | None) -> QuerySet:
    threads = unread_by(user).by_activity()
    if before is not None:
        threads = threads.filter(Q(last_activity__lt=before) | Q(last_activity=before, pk__lt=before_pk))
    rows = Thread.objects.filter(pk__in=threads[: PAGE_SIZE + 1]).with_unread(user).by_activity()
    return rows.select_related("group", "author", "feed_entry__feed")


_openings = precompiled(lambda threads: Post.objects.filter(thread__in=threads, number=0))
_newest_post = precompiled(lambda: Post.objects.order_by("-pk").values_list("pk", flat=True)[:1])


@precompiled
def _liked(user: User, posts: list[Post]) -> QuerySet:
    return Vote.objects.filter(user=user, post__in=posts, value=1).values_list("post", flat=True)


@require_POST
@login_required
def mark(request: SignedInRequest, pk: int) -> HttpResponse:
    """Mark a thread as read, as far as the page showed it, and perhaps like it or take that back.

    The page shows only a thread's opening. "Mark read" also passes over the replies that the page counted.
    """
    thread = get_object_or_404(Thread.objects.visible_to(request.user), pk=pk)
    if "like" in request.POST:
        post = get_object_or_404(Post.objects.visible_to(request.user), thread=thread, number=0)
        actions.vote(request.user, post, int(request.POST["like"] == "1"))
    else:
        signals.interacted.send(Thread, user=request.user, item=thread, action="view")
    read_to = min(thread.replies, _number(request, "read", 0))
    actions.mark_read(request.user, thread, read_to)
    return HttpResponse(status=204) if "X-Requested-With" in request.headers else redirect("media_jobs:reading")


@require_POST
@login_required
def mark_all(request: SignedInRequest) -> HttpResponse:
    """Threads and replies that arrived after the page was shown stay unread."""
    threads = unread_by(request.user).filter(posts__pk__lte=_number(request, "newest", 0))
    read_to = ReadMark.objects.filter(user=request.user, thread=OuterRef("pk")).values("number")
    rows = threads.values_list("pk", Subquery(read_to), Max("posts__number"))
    marks = [ReadMark(user=request.user, thread_id=pk, number=max(read or 0, shown)) for pk, read, shown in rows]
    ReadMark.objects.bulk_create(
        marks, batch_size=500, update_conflicts=True, unique_fields=["user", "thread"], update_fields=["number"]
    )
    return redirect("media_jobs:reading")


def _number(request: SignedInRequest, name: str, default: int) -> int:
    value = request.POST.get(name, "")
    return int(value[:18]) if value.isdecimal() else default


@login_required
def share(request: SignedInRequest, pk: int) -> HttpResponse:
    """Start a thread about an item in another group."""
    thread = get_object_or_404(Thread.objects.visible_to(request.user), pk=pk)
    if not (address := _public_address(thread)):
        raise PermissionDenied
    address = absolute_url(address, request) if address.startswith("/") else address
    form = form_for(request, ShareForm, user=request.user)
    if form.is_valid():
        with errors_to(form):
            text = f"{form.cleaned_data['note']}\n\n<{iri_to_uri(address)}>".strip()
            return redirect(
                actions.start_thread(request.user, form.cleaned_data["group"], title=thread.title, text=text)
            )
    return render(request, "media_jobs/share.html", {"thread": thread, "address": address, "form": form})


def _public_address(thread: Thread) -> str:
    """A private group's own threads have none."""
    link = thread.feed_entry.link if hasattr(thread, "feed_entry") else ""
    return link or (thread.get_absolute_url() if thread.group.is_public else "")
