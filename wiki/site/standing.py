"""What an admin may change about another person's account."""

from dataclasses import dataclass, field

from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from wiki.accounts.access import require_admin
from wiki.core.shown import require_unchanged
from wiki.core.types import User


@dataclass(frozen=True)
class Change:
    message: Promise
    values: dict[str, bool] = field(default_factory=dict)
    forgets_codes: bool = False


CHANGES = {
    "promote": Change(_("%(name)s is now an admin."), {"is_superuser": True, "is_staff": True}),
    "demote": Change(_("%(name)s is now an ordinary member."), {"is_superuser": False, "is_staff": False}),
    "suspend": Change(_("%(name)s is suspended. “Lift suspension” lets them back in."), {"is_active": False}),
    "restore": Change(_("%(name)s may sign in again."), {"is_active": True}),
    "forget_codes": Change(_("%(name)s no longer needs a two-factor code."), forgets_codes=True),
}


@transaction.atomic
def apply(admin: User, person: User, change: Change, shown: str | None = None) -> None:
    """Both accounts are locked, so two admins cannot put each other out at once."""
    both = get_user_model().objects.filter(pk__in=[admin.pk, person.pk]).order_by("pk")
    current = {user.pk: user for user in both.select_for_update(no_key=True)}
    require_admin(current[admin.pk])
    person = current[person.pk]
    require_unchanged(shown, f"{person.is_active} {person.is_superuser}")
    for name, value in change.values.items():
        setattr(person, name, value)
    person.save(update_fields=change.values)
    if change.forgets_codes:
        Authenticator.objects.filter(user=person).delete()
