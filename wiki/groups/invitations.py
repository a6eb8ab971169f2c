"""Invitations by link. One is worth only what its maker may still grant when it is used."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.core import mail
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.accounts.access import is_admin, require_admin
from wiki.accounts.actions import INVITATION_LIFETIME, new_invitation
from wiki.accounts.models import Invitation, SiteSettings
from wiki.accounts.profiles import profile_of
from wiki.core import conf
from wiki.core.mail import mail_connection
from wiki.core.types import User
from wiki.groups.access import require, standing_in
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level, LogEntry, Membership

log = logging.getLogger(__name__)

MOST_USES = 10_000
MOST_DAYS = 365


@transaction.atomic
def invite(
    user: User,
    email: str = "",
    *,
    groups: Sequence[Group] = (),
    uses: int = 1,
    lifetime: timedelta = INVITATION_LIFETIME,
) -> str:
    """Return the token of a new invitation. One for an address works once, and only an admin's may have no group."""
    if not groups:
        require_admin(user)
    for group in groups:
        require(user, group, Level.MODERATE)
    if not is_admin(user):
        rates.spend(user, "invite")
    if email:
        Invitation._meta.get_field("email").clean(email, None)
    invitation, token = new_invitation(lifetime, invited_by=user, email=email, uses_left=1 if email else uses)
    invitation.groups.set(groups)
    for group in groups:
        group.log.create(actor=user, action=LogEntry.Action.INVITED, subject=str(invitation))
    return token


def groups_of(invitation: Invitation) -> list[Group]:
    """List the invitation's groups that its maker still moderates, in the order of their locks."""
    maker = invitation.invited_by
    groups = invitation.groups.filter(deleted=None).order_by("pk")
    return [group for group in groups if maker and standing_in(maker, group).may["moderate"]]


def admits_newcomers(invitation: Invitation) -> bool:
    if invitation.invited_by is None or is_admin(invitation.invited_by):
        return True
    site = SiteSettings.load()
    return (site.moderators_may_invite or site.open_signup) and bool(groups_of(invitation))


def for_newcomer(token: str) -> Invitation | None:
    """Return the invitation, if it lets somebody make an account."""
    return next(filter(admits_newcomers, Invitation.objects.with_token(token)), None)


@transaction.atomic
def accept(user: User, invitation: Invitation) -> bool:
    """Spend one use, and join the groups. A ban stays. Return False if somebody else took the last use."""
    groups = [lock_group(group.pk) for group in groups_of(invitation)]
    row = Invitation.objects.filter(pk=invitation.pk)
    if not row.filter(uses_left__gt=0).update(uses_left=F("uses_left") - 1):
        return False
    for group in joinable(user, groups):
        Membership.objects.update_or_create(group=group, user=user, defaults={"status": Membership.Status.ACTIVE})
    if invitation.makes_admin:
        user.is_superuser = user.is_staff = True
        user.save()
    row.filter(uses_left=0).delete()
    return True


def joinable(user: User, groups: list[Group]) -> list[Group]:
    settled = (Membership.Status.ACTIVE, Membership.Status.BANNED)
    return [group for group in groups if standing_in(user, group).status not in settled]


def withdraw(user: User, invitation: Invitation, group: Group | None = None) -> None:
    """An admin withdraws a whole invitation, and a moderator their group's part in it."""
    if group:
        require(user, group, Level.MODERATE)
        invitation.groups.remove(group)
    elif not is_admin(user):
        raise PermissionDenied
    if not group or not invitation.groups.exists():
        invitation.delete()


def mail_links(user: User, links: dict[str, str], groups: Sequence[Group]) -> Iterator[str]:
    """Mail each address its link, over one connection, and yield the addresses that the server took."""
    if not conf.sends_mail():
        return
    site = SiteSettings.load().name
    subject = _("You are invited to %(site)s") % {"site": site}
    context = {"site": site, "name": profile_of(user), "groups": ", ".join(group.name for group in groups)}
    try:
        with mail_connection() as connection:
            for address, link in links.items():
                body = render_to_string("wiki/accounts/invitation.txt", context | {"link": link})
                try:
                    connection.send_messages([mail.EmailMessage(subject, body, to=[address])])
                except (SMTPRecipientsRefused, ValueError):
                    log.warning("The mail server refused an invitation's address")
                else:
                    yield address
    except OSError:
        log.exception("Could not mail invitations")
