"""Reads what the jobs found, and checks it against today's access."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from heapq import nlargest
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from precompiled import precompiled
from recommender.contrib.wiki.discover.models import PopularThread, RisingThread, SimilarGroup
from recommender.engine.records import FEWEST_TO_HIDE_AMONG
from recommender.models import SHORTLIST, VISIT, Impression, ListKey, PickList
from wiki.core.types import Reader
from wiki.groups.models import PUBLIC_RULES
from wiki.models import Group, Membership, Thread

RISES_FOR = timedelta(days=2)
GROUPS_SEARCHED = 30
CONSIDERED = 300
SHORTLISTED = 60
SHOWN, SHOWN_PER_GROUP = 12, 3


class Find(NamedTuple):
    thread: Thread
    like: Group | None  # The member's own group that led to it.


@precompiled
def similar_groups(user: Reader, group: Group) -> QuerySet:
    alike = Group.objects.visible_to(user).public().filter(~_dismissed(user, "group"), similar_to__group=group)
    return alike.only("name", "slug").order_by("-similar_to__score", "pk")[:5]


@precompiled
def rising(user: Reader, since: datetime) -> QuerySet:
    """None from a tiny private group, where to say that a thread has readers is to say who they are."""
    sizes = Membership.objects.active().filter(group=OuterRef("group")).values("group").annotate(size=Count("pk"))
    discreet = Q(group__join_rule__in=PUBLIC_RULES) | Exists(sizes.filter(size__gte=FEWEST_TO_HIDE_AMONG))
    found = RisingThread.objects.values("pk")
    threads = Thread.objects.visible_to(user).filter(discreet, pk__in=found, created__gt=since)
    threads = threads.filter(~_dismissed(user, "thread"), ~_dismissed(user, "group", "group"))
    return threads.select_related("group", "rising").order_by("-rising__chance", "-rising__people", "-created")[:8]


class Shortlist:
    """Popular threads that the user has not seen, in public groups that they have not joined (Samet 2009, 4.5).

    Those of similar groups come first. Others fill the room that is left, which is all of it for a newcomer.
    """

    def __init__(self, user: Reader) -> None:
        self.user = user
        self.scores: dict[int, float] = defaultdict(float)
        self.led_by: dict[int, int] = {}
        for group, other, score in _links(user):
            self.scores[other] += score
            self.led_by[other] = group

    def threads(self) -> list[int]:
        near = _popular().filter(group__in=nlargest(GROUPS_SEARCHED, self.scores, key=self.scores.__getitem__))
        found = self._unseen(sorted(near, key=lambda row: -self.scores[row[1]] * row[2]))
        if sum(min(count, SHOWN_PER_GROUP) for count in Counter(found.values()).values()) < SHOWN:
            found |= self._unseen(_popular_elsewhere(self.user))
        return list(found)[:SHORTLISTED]

    def _unseen(self, rows: list[tuple[int, int, float]]) -> dict[int, int]:
        """Each thread with its group."""
        seen = set()
        if self.user.is_authenticated:
            theirs = Impression.objects.filter(user=self.user, item_type="thread", item_id__in=[r[0] for r in rows])
            seen = set(theirs.values_list("item_id", flat=True))
        return {thread: group for thread, group, _ in rows if str(thread) not in seen}


def finds(user: Reader) -> list[Find]:
    """The shortlist in the blend's order, or in its own until the worker has ranked it."""
    shortlist = Shortlist(user)
    pks = shortlist.threads()
    places = {pk: place for place, pk in enumerate(dict.fromkeys([*_ranked(user), *pks]))}
    threads = Thread.objects.visible_to(user).filter(_elsewhere(user, "group"), pk__in=pks).select_related("group")
    shown: list[Thread] = []
    for thread in sorted(threads, key=lambda thread: (thread.group_id not in shortlist.led_by, places[thread.pk])):
        if len(shown) < SHOWN and sum(other.group_id == thread.group_id for other in shown) < SHOWN_PER_GROUP:
            shown.append(thread)
    leads = [shortlist.led_by.get(thread.group_id, 0) for thread in shown]
    own = Group.objects.in_bulk(leads)
    return [Find(thread, own.get(lead)) for thread, lead in zip(shown, leads, strict=True)]


def asked_to_join(user: Reader) -> set[int]:
    theirs = Membership.objects.filter(user=user.pk, status=Membership.Status.REQUESTED)
    return set(theirs.values_list("group", flat=True)) if user.is_authenticated else set()


def _dismissed(user: Reader, kind: str, field: str = "pk") -> Q:
    """Select the rows whose `field` is the key of an item that the user is not interested in."""
    if not user.is_authenticated:
        return Q(pk__in=[])
    theirs = Impression.objects.dismissals().filter(user=user, item_type=kind)
    return Q((f"{field}__in", theirs.values(key=Cast("item_id", BigIntegerField()))))


def _elsewhere(user: Reader, field: str) -> Exists:
    """Whether `field` is a public group that the user may read, and has neither joined nor dismissed."""
    groups = Group.objects.visible_to(user).public().exclude(pk__in=Group.objects.joined_by(user))
    return Exists(groups.filter(~_dismissed(user, "group"), pk=OuterRef(field)))


@precompiled
def _links(user: Reader) -> QuerySet:
    links = SimilarGroup.objects.filter(_elsewhere(user, "other"), group__in=Group.objects.joined_by(user).public())
    return links.order_by("score").values_list("group", "other", "score")


def _popular() -> QuerySet:
    return PopularThread.objects.order_by("-deviations", "-pk").values_list("thread", "group", "deviations")


@precompiled
def _popular_elsewhere(user: Reader) -> QuerySet:
    return _popular().filter(_elsewhere(user, "group"))[:CONSIDERED]


def _ranked(user: Reader) -> list[int]:
    if not user.is_authenticated:
        return []
    key, now = ListKey("thread", str(user.pk), SHORTLIST), timezone.now()
    row = PickList.objects.filter(pk=str(key)).first()
    if not (row and row.shown and row.shown > now - VISIT):
        PickList.objects.want_keys([key])
        PickList.objects.filter(pk=str(key)).update(shown=now)  # So that rebuilds make it ahead.
    return [int(entry[0]) for entry in row.entries] if row else []
