"""The site's home page."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from precompiled import precompiled
from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.threads.models import Thread


def home(request: HttpRequest) -> HttpResponse:
    """Template `wiki/accounts/home.html`, with the reader's `groups` and their latest `threads`."""
    groups = _groups(request.user)
    context = {"groups": groups, "threads": _latest_threads(request.user, bool(groups))}
    return render(request, "wiki/accounts/home.html", context)


@precompiled
def _groups(user: Reader) -> QuerySet:
    return Group.objects.joined_by(user).only("name", "slug").order_by("name")


@precompiled
def _latest_threads(user: Reader, in_own_groups: bool) -> QuerySet:
    if in_own_groups:
        threads = Thread.objects.current().filter(group__in=Group.objects.joined_by(user))
    else:
        threads = Thread.objects.visible_to(user)
    return Thread.objects.filter(pk__in=threads.by_activity()[:8]).for_list(user, "group__name").by_activity()
