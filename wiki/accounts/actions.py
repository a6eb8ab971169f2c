import logging
import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki.accounts.access import require_admin
from wiki.accounts.models import Invitation, SiteSettings, digest
from wiki.core import conf
from wiki.core.types import User

log = logging.getLogger(__name__)

INVITATION_LIFETIME = timedelta(days=14)


def invite(admin: User, email: str) -> str:
    """Return the token of a new invitation."""
    require_admin(admin)
    return _new_invitation(invited_by=admin, email=email)


@transaction.atomic
def invite_first_admin() -> str | None:
    """While the site has no admin, return a token that makes one. Earlier such tokens stop working."""
    Invitation.objects.filter(makes_admin=True).delete()
    if get_user_model().objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return _new_invitation(makes_admin=True)


def _new_invitation(**fields: Any) -> str:
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(token_digest=digest(token), expires=timezone.now() + INVITATION_LIFETIME, **fields)
    return token


def mail_invitation(email: str, link: str) -> bool:
    """Mail an invitation. Return False if it could not be sent, and the admin must pass the link on."""
    if not conf.sends_mail():
        return False
    site = SiteSettings.load().name
    body = render_to_string("wiki/accounts/invitation.txt", {"site": site, "link": link})
    try:
        send_mail(_("You are invited to %(site)s") % {"site": site}, body, None, [email])
    except OSError:
        log.exception("Could not mail an invitation")
        return False
    return True


def accept_invitation(user: User, invitation: Invitation) -> bool:
    """Use up an invitation. Return False if somebody else used it first."""
    deleted, _by_model = Invitation.objects.filter(pk=invitation.pk).delete()
    if deleted and invitation.makes_admin:
        user.is_superuser = user.is_staff = True
        user.save()
    return bool(deleted)


def withdraw_invitation(admin: User, invitation: Invitation) -> None:
    require_admin(admin)
    invitation.delete()
