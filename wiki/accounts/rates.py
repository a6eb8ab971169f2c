"""How often one person may do a thing. Counts are rows, so that every web process shares them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from wiki.core.types import User

WINDOW = timedelta(minutes=10)
# Times in one window. An app may add its own, and `WAYPOST_RATES` overrides any.
LIMITS = {"post": 200, "edit": 1000, "upload": 5000, "group": 30, "invite": 200, "report": 30, "download": 5}

_limited = ContextVar("limited", default=True)


class Usage(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    action = models.CharField(max_length=20)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "action"], name="wiki_one_usage")]

    def __str__(self) -> str:
        return f"{self.action}: {self.count}"


@transaction.atomic
def spend(user: User, action: str) -> None:
    if not _limited.get():
        return
    usage, now = Usage.objects.select_for_update().get_or_create(user=user, action=action)[0], timezone.now()
    if not now < usage.until <= now + 2 * WINDOW:  # It has passed, or the clock was set back.
        usage.count, usage.until = 0, now + WINDOW
    if usage.count >= (LIMITS | getattr(settings, "WAYPOST_RATES", {}))[action]:
        wait = timeuntil(usage.until + timedelta(minutes=1))
        raise ValidationError(_("That is a lot in a short time. Try again in %(wait)s.") % {"wait": wait}, "rate")
    usage.count += 1
    usage.save()


@contextmanager
def unlimited() -> Iterator[None]:
    """Lift the rate limits for importers, which act for many people at once."""
    token = _limited.set(False)
    try:
        yield
    finally:
        _limited.reset(token)
