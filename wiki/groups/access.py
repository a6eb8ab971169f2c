"""What a person may do in a group. Who may read it is `ScopedQuerySet.visible_to`."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from wiki.accounts.access import is_admin
from wiki.groups.models import Group, Level, Membership
from wiki.types import Reader


@dataclass(frozen=True)
class Standing:
    """A person's place in a group. Templates ask it `standing.may.edit`, `standing.may.comment` and so on."""

    status: str | None
    level: Level

    @property
    def may(self) -> dict[str, bool]:
        return {level.name.lower(): self.level >= level for level in Level}


def access_group(user: Reader, slug: str) -> Group:
    return get_object_or_404(Group.objects.visible_to(user), slug=slug)


def standing_in(user: Reader, group: Group) -> Standing:
    if not user.is_authenticated:
        return Standing(None, Level.NONE)
    rows = Membership.objects.filter(user=user, group=group).values_list("status", "moderator")
    status, moderator = rows.first() or (None, False)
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
