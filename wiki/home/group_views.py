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
from wiki.pages.front import front_page_of
from wiki.pages.models import Page
from wiki.pages.views import reading_context, template_for
from wiki.threads import filters
from wiki.threads.models import Thread

MOST_PAGES = 8


def home(request: HttpRequest, slug: str) -> HttpResponse:
    """Show what the group opens on: a page, in `wiki/groups/front.html`, or else its threads."""
    try:
        group = access_group(request.user, slug)
    except Http404:
        invitation = get_object_or_404(invitations_of(request.user), group__slug=slug.replace("\0", " "))
        return redirect("wiki:group_door", invitation.group.join_token)
    note_view(request, group)
    if page := front_page_of(group):
        context = reading_context(request, page) | {"front": page, "page_template": template_for(page)}
        return render(request, "wiki/groups/front.html", context)
    return _list_threads(request, group, front=None)


def threads(request: HttpRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    return _list_threads(request, group, front_page_of(group))


def _list_threads(request: HttpRequest, group: Group, front: Page | None) -> HttpResponse:
    """Template `wiki/groups/home.html`, with `group`, the reader's `standing`, `threads` and `pages`."""
    pages = _pages(group)
    for page in pages:
        page.group = group
    if any(filters.chosen(request)):
        listed = filters.page_of(request, Thread.objects.current().filter(group=group))
    else:
        latest = partial(_threads, request.user, group)
        listed = paged_by(request, _thread_count(group), latest, filters.THREADS_PER_PAGE)
    context = filters.list_context(request, listed) | {
        "group": group,
        "standing": standing_in(request.user, group),
        "pages": pages,
        "front": front,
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
    return (
        Page.objects.filter(group=group, parent=None)
        .only("group", "slug", "title", "kind")
        .order_by("position", "pk")[:MOST_PAGES]
    )
