from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from wiki import signals
from wiki.accounts import rates
from wiki.accounts.access import is_admin
from wiki.core.durations import in_words
from wiki.core.shown import require_unchanged
from wiki.core.types import User
from wiki.groups.access import require, standing_in
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, JoinRule, Level, LogEntry, Membership

Status = Membership.Status
Action = LogEntry.Action
Decision = Callable[[User, Group, User], None]


@transaction.atomic
def create_group(user: User, *, name: str, **fields: Any) -> Group:
    rates.spend(user, "group")
    group = Group(owner=user, name=name.strip(), **fields)
    group.full_clean(exclude=["slug"])
    group.save()
    Membership.objects.create(group=group, user=user)
    return group


@transaction.atomic
def update_group(user: User, group: Group, *, shown: str | None = None, **fields: Any) -> None:
    _lock(group)
    require(user, group, Level.OWN)
    changed = [name for name, value in fields.items() if getattr(group, name) != value]
    if changed:
        warning = _("The settings have changed since you opened them. Save again to replace these: %(settings)s")
        require_unchanged(shown, group.settings_state, warning % {"settings": _settings(group, changed)})
    if group.owner_id is None:  # An imported group. Once private, it would have nobody to manage it.
        group.owner = user
        _set_status(group, user, Status.ACTIVE)
    for name, value in fields.items():
        setattr(group, name, value)
    group.name = group.name.strip()
    group.full_clean(exclude=["created"])
    group.save()
    if changed:
        group.log.create(actor=user, action=Action.CHANGED_SETTINGS, subject=f"({_settings(group, changed)})")


def _settings(group: Group, names: list[str]) -> str:
    return "; ".join(_setting(group, name) for name in names)


def _setting(group: Group, name: str) -> str:
    field = next(field for field in Group._meta.fields if field.name == name)
    value = getattr(group, f"get_{name}_display")() if field.choices else getattr(group, name)
    if isinstance(value, timedelta):
        value = in_words(value)
    shown = value or _("none")
    return f"{field.verbose_name}: {shown}"


@transaction.atomic
def join(user: User, group: Group) -> str:
    """Join, accept an invitation or ask to join, as the group allows. Returns the new status."""
    _lock(group)
    status = standing_in(user, group).status
    if status == Status.BANNED:
        raise PermissionDenied
    if status in (Status.ACTIVE, Status.INVITED) or group.join_rule == JoinRule.OPEN:
        return _set_status(group, user, Status.ACTIVE)
    if group.join_rule == JoinRule.INVITATION:
        raise PermissionDenied
    if status is None:
        signals.membership_changed.send(Group, group=group, person=user, actor=user, status=Status.REQUESTED)
    return _set_status(group, user, Status.REQUESTED)


@transaction.atomic
def leave(user: User, group: Group, *, shown: str | None = None) -> None:
    """Leave a group, withdraw a request or decline an invitation. A ban stays."""
    _lock(group)
    if status := standing_in(user, group).status:
        require_unchanged(shown, status)
    if group.owner_id == user.pk:
        raise ValidationError(_("Hand the group to another member before you leave it."))
    group.memberships.filter(user=user).exclude(status=Status.BANNED).delete()


@transaction.atomic
def decide(user: User, group: Group, person: User, decision: Decision, *, shown: str | None) -> None:
    """Carry out one of the decisions below, if the person's place is still the one that the screen showed."""
    _lock(group)
    require(user, group, Level.MODERATE)
    membership = group.memberships.filter(user=person).first()
    warning = _("Nothing was done: the place of %(name)s in this group has changed since you opened the page.")
    require_unchanged(shown, membership.place if membership else "", warning % {"name": person.get_username()})
    decision(user, group, person)


@transaction.atomic
def admit(user: User, group: Group, person: User) -> None:
    """Approve a person's request, or else invite them."""
    _lock(group)
    require(user, group, Level.MODERATE)
    before = standing_in(person, group).status
    if before == Status.BANNED:
        raise ValidationError(_("%(name)s is banned. Lift the ban first.") % {"name": person.get_username()})
    if before in (Status.ACTIVE, Status.INVITED):
        return
    rates.spend(user, "invite")
    status = _set_status(group, person, Status.ACTIVE if before == Status.REQUESTED else Status.INVITED)
    _log(user, group, Action.APPROVED if status == Status.ACTIVE else Action.INVITED, person)
    signals.membership_changed.send(Group, group=group, person=person, actor=user, status=status)


@transaction.atomic
def remove(user: User, group: Group, person: User) -> None:
    """End a membership, a request, an invitation or a ban."""
    _require_authority_over(user, group, person)
    before = standing_in(person, group).status
    group.memberships.filter(user=person).delete()
    if before == Status.REQUESTED:
        _log(user, group, Action.DECLINED, person)
        signals.membership_changed.send(Group, group=group, person=person, actor=user, status="declined")
    elif before:
        _log(user, group, Action.UNBANNED if before == Status.BANNED else Action.REMOVED, person)


@transaction.atomic
def ban(user: User, group: Group, person: User) -> None:
    _require_authority_over(user, group, person)
    if is_admin(person) and group.is_public:
        raise ValidationError(_("A site admin cannot be banned from a public group."))
    _set_status(group, person, Status.BANNED)
    group.memberships.filter(user=person).update(moderator=False)
    _log(user, group, Action.BANNED, person)


@transaction.atomic
def set_moderator(user: User, group: Group, person: User, *, on: bool) -> None:
    _lock(group)
    require(user, group, Level.OWN)
    if not group.memberships.active().filter(user=person).update(moderator=on):
        raise ValidationError(_("Only a member can be a moderator."))
    _log(user, group, Action.PROMOTED if on else Action.DEMOTED, person)
    if on:
        signals.membership_changed.send(Group, group=group, person=person, actor=user, status="promoted")


@transaction.atomic
def transfer(user: User, group: Group, person: User) -> None:
    """The former owner stays, as a moderator."""
    _lock(group)
    require(user, group, Level.OWN)
    if standing_in(person, group).status != Status.ACTIVE:
        raise ValidationError(_("Only a member can become the owner."))
    if not person.is_active:
        raise ValidationError(_("A suspended account cannot become the owner."))
    group.memberships.filter(user=group.owner_id).update(moderator=True)
    group.owner = person
    group.save(update_fields=["owner"])
    _log(user, group, Action.TRANSFERRED, person)
    signals.membership_changed.send(Group, group=group, person=person, actor=user, status="handed_over")


DECISIONS: dict[str, Decision] = {
    "admit": admit,
    "remove": remove,
    "ban": ban,
    "promote": partial(set_moderator, on=True),
    "demote": partial(set_moderator, on=False),
    "transfer": transfer,
}


def _lock(group: Group) -> None:
    """Lock the group, and bring the caller's copy up to date."""
    lock_group(group.pk)
    group.refresh_from_db()


def _require_authority_over(user: User, group: Group, person: User) -> None:
    _lock(group)
    require(user, group, Level.MODERATE)
    if person.pk == group.owner_id:
        raise ValidationError(_("The owner cannot be removed or banned."))
    if group.memberships.filter(user=person, moderator=True).exists():
        require(user, group, Level.OWN)


def _set_status(group: Group, user: User, status: str) -> str:
    Membership.objects.update_or_create(group=group, user=user, defaults={"status": status})
    return status


def _log(user: User, group: Group, action: str, person: User) -> None:
    group.log.create(actor=user, action=action, subject=person.get_username())
