"""Who has a page open in the editor."""

from datetime import timedelta

from django.utils import timezone

from wiki.core.http import incidental_write
from wiki.core.types import User
from wiki.pages.models import Page, Presence

LASTS = timedelta(seconds=75)  # A browser lets a tab in the background renew it only once a minute.


def arrive(user: User, page: Page) -> None:
    with incidental_write():
        row = Presence(page=page, user=user, seen=timezone.now())
        Presence.objects.bulk_create(
            [row], update_conflicts=True, update_fields=["seen"], unique_fields=["page", "user"]
        )


def leave(user: User, page: Page) -> None:
    with incidental_write():
        Presence.objects.filter(page=page, user=user).delete()


def others(user: User, page: Page) -> list[User]:
    rows = Presence.objects.filter(page=page, seen__gt=timezone.now() - LASTS).exclude(user=user)
    return [row.user for row in rows.select_related("user").order_by("pk")]


def forget_absent() -> None:
    Presence.objects.filter(seen__lt=timezone.now() - LASTS).delete()
