import hashlib
from functools import cache
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from precompiled import precompiled
from wiki.core import conf
from wiki.core.addresses import address


def logo_file() -> Path:
    return conf.data_folder() / "logo.png"


@cache
def _own_logo() -> str:
    return static("wiki/logo.svg")


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class SiteSettings(models.Model):
    """What an admin sets in the browser. There is at most one row."""

    name = models.CharField(_("site name"), max_length=60, default="Waypost")
    has_logo = models.BooleanField(default=False)
    open_signup = models.BooleanField(
        _("anyone may sign up"), default=False, help_text=_("Otherwise people need an invitation from an admin.")
    )
    visitors_may_read = models.BooleanField(
        _("visitors may read public groups"), default=True, help_text=_("Otherwise everything needs a sign-in.")
    )

    def __str__(self) -> str:
        return self.name

    @property
    def logo_url(self) -> str:
        return address("wiki:logo") if self.has_logo else _own_logo()

    @classmethod
    def load(cls) -> "SiteSettings":
        return next(iter(_site_settings()), None) or cls(pk=1)


_site_settings = precompiled(lambda: SiteSettings.objects.all())


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        """An admin who is suspended or stands down takes their invitations with them."""
        by_an_admin = models.Q(invited_by=None) | models.Q(invited_by__is_active=True, invited_by__is_superuser=True)
        return self.filter(by_an_admin, expires__gt=timezone.now())

    def with_token(self, token: str) -> Self:
        return self.usable().filter(token_digest=digest(token))


class Invitation(models.Model):
    """The right to make one account. Only a digest of the link's token is kept."""

    token_digest = models.CharField(max_length=64, unique=True)
    email = models.EmailField(blank=True)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    makes_admin = models.BooleanField(default=False)
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.email or f"Invitation {self.pk}"
