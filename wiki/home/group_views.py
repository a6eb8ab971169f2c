"""A group's home page."""

from functools import partial

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from precompiled import counted, precompiled
from wiki.core.http import note_view, paged_by
from wiki.core.types import Reader
from wiki.groups.access import access_group, invitations_of, standing_in
from wiki.groups.models import Group
from wiki.pages.models import Page
from wiki.threads.models import Thread


def home(request: HttpRequest, slug: str) -> HttpResponse:
    """Template `wiki/groups/home.html`, with `group`, the reader's `standing`, `threads` and `pages`."""
    try:
        group = access_group(request.user, slug)
    except Http404:
        invitation = get_object_or_404(invitations_of(request.user), group__slug=slug.replace("\0", " "))
        return redirect("wiki:group_door", invitation.group.join_token)
    note_view(request, group)
    pages = _pages(group)
    for page in pages:
        page.group = group
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "threads": paged_by(request, _thread_count(group), partial(_threads, request.user, group), 20),
        "pages": pages,
    }
    return render(request, "wiki/groups/home.html", context)


@counted
def _thread_count(group: Group) -> QuerySet:
    return Thread.objects.current().filter(group=group)


@precompiled
def _threads(user: Reader, group: Group, places: range) -> QuerySet:
    order = ("-pinned", "-last_activity", "-pk")
    ids = Thread.objects.current().filter(group=group).order_by(*order)[places.start : places.stop]  # From the index.
    return Thread.objects.filter(pk__in=ids).for_list(user).order_by(*order)


@precompiled
def _pages(group: Group) -> QuerySet:
    return Page.objects.filter(group=group).only("group", "slug", "title", "kind").order_by("title")[:20]
