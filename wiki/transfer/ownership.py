"""An imported group that names no owner goes to the site's first admin, even one who is yet to sign up."""

from datetime import datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from wiki.accounts.access import is_admin
from wiki.core.types import User
from wiki.groups.models import Group, Membership
from wiki.transfer.models import ImportedGroup


def first_admin() -> User | None:
    return next(filter(is_admin, get_user_model()._default_manager.order_by("pk").iterator()), None)


def give(group: Group, user: User, since: datetime | None = None) -> None:
    group.owner = user
    group.save(update_fields=["owner"])
    defaults = {"status": Membership.Status.ACTIVE, "since": since or timezone.now()}
    Membership.objects.update_or_create(group=group, user=user, defaults=defaults)


@receiver(user_logged_in, dispatch_uid="wiki.hand_over_imports")
def hand_over(user: User, **kwargs: Any) -> None:
    if is_admin(user):
        with transaction.atomic():
            waiting = ImportedGroup.objects.filter(awaits_owner=True)
            for origin in waiting.filter(group__owner=None):
                give(origin.group, user)
            waiting.update(awaits_owner=False)
