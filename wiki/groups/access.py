"""What a person may do in a group. Who may read it is `ScopedQuerySet.visible_to`."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from precompiled import precompiled
from wiki.accounts.access import is_admin
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.models import Group, Level, Membership


@dataclass(frozen=True)
class Standing:
    """A person's place in a group. Templates ask it `standing.may.edit`, `standing.may.comment` and so on."""

    status: str | None
    level: Level

    @cached_property
    def may(self) -> dict[str, bool]:
        return {level.name.lower(): self.level >= level for level in Level}


def access_group(user: Reader, slug: str) -> Group:
    return sole(_group(user, slug.replace("\0", " ")))


def access_linked_group(user: Reader, slug: str, written_in: str) -> Group:
    """The group that a link names. Of namesakes, it means the one that it is in, the reader's own, or the oldest."""
    readable = Group.objects.visible_to(user).order_by("pk")
    nearest = readable.filter(slug=written_in.replace("\0", " ")), readable.joined_by(user)
    for groups in (*nearest, readable.filter(slug=slug), readable.filter(slug__startswith=slug)):
        if found := next((group for group in groups if group.answers_to(slug)), None):
            return found
    raise Http404


def invitations_of(user: Reader) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user.pk, status=Membership.Status.INVITED).select_related("group")


@precompiled
def _group(user: Reader, slug: str) -> QuerySet:
    return Group.objects.visible_to(user).filter(slug=slug)


@precompiled
def _membership(user: Reader, group: Group) -> QuerySet:
    return Membership.objects.filter(user=user.pk, group=group).values_list("status", "moderator")


def standing_in(user: Reader, group: Group) -> Standing:
    if not user.is_authenticated:
        return Standing(None, Level.NONE)
    status, moderator = next(iter(_membership(user, group)), (None, False))
    return Standing(status, _level(user, group, status, moderator))


def _level(user: Reader, group: Group, status: str | None, moderator: bool) -> Level:
    member = status == Membership.Status.ACTIVE
    if group.owner_id == user.pk:
        return Level.OWN
    if is_admin(user) and (member or group.is_public):
        return Level.OWN
    if member and moderator:
        return Level.MODERATE
    if member:
        return Level(group.member_level)
    return Level.NONE


def require(user: Reader, group: Group, level: Level) -> None:
    if standing_in(user, group).level < level:
        raise PermissionDenied


def access_memberships(user: Reader, group: Group) -> QuerySet[Membership]:
    """Members see each other. Only moderators see requests, invitations and bans."""
    level = standing_in(user, group).level
    if level < Level.READ:
        raise PermissionDenied
    return group.memberships.all() if level >= Level.MODERATE else group.memberships.active()
