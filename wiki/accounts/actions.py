import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone

from wiki.accounts.models import Invitation, digest

INVITATION_LIFETIME = timedelta(days=14)


@transaction.atomic
def invite_first_admin() -> str | None:
    """While the site has no admin, return a token that makes one. Earlier such tokens stop working."""
    Invitation.objects.filter(makes_admin=True).delete()
    if get_user_model().objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return new_invitation(makes_admin=True)[1]


def new_invitation(lifetime: timedelta = INVITATION_LIFETIME, **fields: Any) -> tuple[Invitation, str]:
    """Return the invitation and its token. The caller has checked the right to make it."""
    token = secrets.token_urlsafe(24)
    return Invitation.objects.create(token_digest=digest(token), expires=timezone.now() + lifetime, **fields), token
