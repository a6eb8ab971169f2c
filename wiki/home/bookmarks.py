from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from precompiled import precompiled
from wiki import signals
from wiki.core.http import paged
from wiki.core.types import SignedInRequest, User
from wiki.home.models import Bookmark
from wiki.pages.models import Page
from wiki.resources.models import Resource
from wiki.threads.models import Thread

KINDS: dict[str, Any] = {"thread": Thread, "page": Page, "resource": Resource}


def has_bookmarked(user: User, item: Thread | Page | Resource) -> bool:
    return bool(_bookmark(user, (type(item).__name__.lower(),), item.pk))


@precompiled
def _bookmark(user: User, kind: tuple[str], pk: int) -> QuerySet:
    return Bookmark.objects.filter(user=user, **{kind[0]: pk}).values_list("pk")


@require_POST
@login_required
def change(request: SignedInRequest, kind: str, pk: int) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    item = get_object_or_404(KINDS[kind].objects.visible_to(request.user), pk=pk)
    if "on" in request.POST:
        Bookmark.objects.get_or_create(user=request.user, **{kind: item})
    else:
        Bookmark.objects.filter(user=request.user, **{kind: item}).delete()
    return redirect("wiki:bookmarks" if "from_list" in request.POST else item)


@login_required
def show(request: SignedInRequest) -> HttpResponse:
    """A bookmark of what the member may no longer read is kept, but not shown."""
    readable = Q()
    for kind, model in KINDS.items():
        readable |= Q((f"{kind}__in", model.objects.visible_to(request.user).values("pk")))
    rows = Bookmark.objects.filter(readable, user=request.user).order_by("-pk")
    rows = rows.select_related("thread__group", "page__group", "resource__page__group")
    rows = rows.defer("page__text", "page__html", "resource__page__text", "resource__page__html")
    return render(request, "wiki/accounts/bookmarks.html", {"bookmarks": paged(request, rows)})


@receiver(signals.thread_merging, dispatch_uid="wiki.merge_bookmarks")
def follow_merge(thread: Thread, into: Thread, **kwargs: Any) -> None:
    doubles = Bookmark.objects.filter(thread=into).values("user")
    Bookmark.objects.filter(thread=thread).exclude(user__in=doubles).update(thread=into)
