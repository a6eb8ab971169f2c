"""The directory of groups."""

from datetime import timedelta

from django.db.models import Count, F, Func, OuterRef, QuerySet, Subquery
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from wiki.core.http import containing, paged, typed
from wiki.groups.access import invitations_of
from wiki.groups.models import Group, Membership
from wiki.pages.models import Page
from wiki.threads.models import Thread

RECENTLY = timedelta(days=30)


def _count(rows: QuerySet) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")))


def directory(request: HttpRequest) -> HttpResponse:
    """Groups come in the order of how many threads and pages changed recently, and then of their last post."""
    since = timezone.now() - RECENTLY
    threads = Thread.objects.current().filter(group=OuterRef("pk"))
    edited = Page.objects.filter(group=OuterRef("pk"), updated__gt=since)
    groups = Group.objects.visible_to(request.user).annotate(
        changes=_count(threads.filter(last_activity__gt=since)) + _count(edited),
        last_post=Subquery(threads.order_by("-last_activity").values("last_activity")[:1]),
    )
    if words := typed(request, "q"):
        groups = groups.filter(containing(words, "name", "description"))
    page = paged(
        request, groups.order_by(F("changes").desc(), F("last_post").desc(nulls_last=True), Lower("name"), "pk")
    )
    members = Membership.objects.active().filter(group__in=[group.pk for group in page])
    sizes = dict(members.values_list("group").annotate(Count("pk")))
    joined = set(members.filter(user=request.user.pk).values_list("group", flat=True))
    context = {
        "groups": page,
        "rows": [(group, sizes.get(group.pk, 0), group.pk in joined) for group in page],
        "invitations": invitations_of(request.user),
        "searching": bool(words),
    }
    return render(request, "wiki/groups/directory.html", context)
