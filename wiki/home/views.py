"""The site's home page."""

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from precompiled import precompiled
from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.threads.models import ReadMark, Thread

MOST_BEGUN = 3
MOST_LATEST = 8


def home(request: HttpRequest) -> HttpResponse:
    """Template `wiki/accounts/home.html`, with the reader's `groups`, and the `threads` that it lists.

    Those are the ones that the reader has `begun` and that have gone on since, and then the `latest`.
    """
    groups = _groups(request.user)
    begun = _begun(request.user) if request.user.is_authenticated else []
    begun = [thread for thread in begun if thread.unread]  # The new posts may have been deleted.
    latest = [thread for thread in _latest_threads(request.user, bool(groups)) if thread not in begun]
    context = {"groups": groups, "begun": begun, "latest": latest, "threads": begun + latest}
    return render(request, "wiki/accounts/home.html", context)


@precompiled
def _groups(user: Reader) -> QuerySet:
    return Group.objects.joined_by(user).only("name", "slug", "picture").order_by("name")


@precompiled
def _latest_threads(user: Reader, in_own_groups: bool) -> QuerySet:
    if in_own_groups:
        threads = Thread.objects.current().filter(group__in=Group.objects.joined_by(user))
    else:
        threads = Thread.objects.visible_to(user)
    return Thread.objects.filter(pk__in=threads.by_activity()[:MOST_LATEST]).for_list(user, "group__name").by_activity()


@precompiled
def _begun(user: Reader) -> QuerySet:
    behind = ReadMark.objects.filter(user=user.pk, number__lt=F("thread__replies"))
    threads = Thread.objects.visible_to(user).filter(pk__in=behind.values("thread")).by_activity()
    return Thread.objects.filter(pk__in=threads[:MOST_BEGUN]).for_list(user, "group__name").by_activity()
