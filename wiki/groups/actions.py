from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from wiki.accounts.access import is_admin
from wiki.groups.access import require, standing_in
from wiki.groups.models import Group, JoinRule, Level, Membership
from wiki.slugs import free_slug
from wiki.types import User

Status = Membership.Status


@transaction.atomic
def create_group(user: User, *, name: str, **fields: Any) -> Group:
    group = Group(owner=user, name=name, slug=free_slug(name, Group.objects.all(), "group"), **fields)
    group.full_clean()
    group.save()
    Membership.objects.create(group=group, user=user)
    return group


@transaction.atomic
def update_group(user: User, group: Group, **fields: Any) -> None:
    require(user, group, Level.OWN)
    if group.owner_id is None:  # An imported group. Once private, it would have nobody to manage it.
        group.owner = user
        _set_status(group, user, Status.ACTIVE)
    for name, value in fields.items():
        setattr(group, name, value)
    group.full_clean()
    group.save()


@transaction.atomic
def join(user: User, group: Group) -> str:
    """Join, accept an invitation or ask to join, as the group allows. Returns the new status."""
    status = standing_in(user, group).status
    if status == Status.BANNED:
        raise PermissionDenied
    if status in (Status.ACTIVE, Status.INVITED) or group.join_rule == JoinRule.OPEN:
        return _set_status(group, user, Status.ACTIVE)
    if group.join_rule == JoinRule.INVITATION:
        raise PermissionDenied
    return _set_status(group, user, Status.REQUESTED)


def leave(user: User, group: Group) -> None:
    """Also withdraws a request or declines an invitation. A ban stays."""
    if group.owner_id == user.pk:
        raise ValidationError(_("The owner cannot leave the group."))
    group.memberships.filter(user=user).exclude(status=Status.BANNED).delete()


@transaction.atomic
def admit(user: User, group: Group, person: User) -> None:
    """Approve a person's request, or else invite them."""
    require(user, group, Level.MODERATE)
    willing = standing_in(person, group).status in (Status.REQUESTED, Status.ACTIVE)
    _set_status(group, person, Status.ACTIVE if willing else Status.INVITED)


def remove(user: User, group: Group, person: User) -> None:
    """End a membership, a request, an invitation or a ban."""
    _require_authority_over(user, group, person)
    group.memberships.filter(user=person).delete()


def ban(user: User, group: Group, person: User) -> None:
    _require_authority_over(user, group, person)
    if is_admin(person):
        raise ValidationError(_("A site admin cannot be banned."))
    _set_status(group, person, Status.BANNED)


def _require_authority_over(user: User, group: Group, person: User) -> None:
    require(user, group, Level.MODERATE)
    if person.pk == group.owner_id:
        raise ValidationError(_("The owner cannot be removed or banned."))


def _set_status(group: Group, user: User, status: str) -> str:
    Membership.objects.update_or_create(group=group, user=user, defaults={"status": status})
    return status
