import hashlib
from functools import cache
from pathlib import Path
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from precompiled import precompiled
from wiki.core import conf
from wiki.core.addresses import address

OWN_ACCENT = "#17695a"


def logo_file() -> Path:
    return conf.data_folder() / "logo.png"


def icon_file() -> Path:
    return conf.data_folder() / "icon.png"


@cache
def _own_logo() -> str:
    return static("wiki/logo.svg")


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class SiteSettings(models.Model):
    """What an admin sets in the browser. There is at most one row."""

    name = models.CharField(_("site name"), max_length=60, default="Waypost")
    has_logo = models.BooleanField(default=False)
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        default=OWN_ACCENT,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z")],
        help_text=_("Links and buttons take its hue, lightened or darkened so that they stay readable."),
    )
    open_signup = models.BooleanField(
        _("anyone may sign up"), default=False, help_text=_("Otherwise people need an invitation.")
    )
    moderators_may_invite = models.BooleanField(
        _("moderators may invite people who have no account"),
        default=True,
        help_text=_("Any member can start a group, and so moderate one. Otherwise only admins bring in new people."),
    )
    visitors_may_read = models.BooleanField(
        _("visitors may read public groups"), default=True, help_text=_("Otherwise everything needs a sign-in.")
    )
    backup_days = models.PositiveSmallIntegerField(
        _("back up"), choices=[(0, _("Never")), (1, _("Daily")), (7, _("Weekly"))], default=0
    )
    backups_kept = models.PositiveSmallIntegerField(
        _("backups to keep"), default=7, validators=[MinValueValidator(1), MaxValueValidator(365)]
    )

    def __str__(self) -> str:
        return self.name

    @property
    def has_accent(self) -> bool:
        return self.accent not in ("", OWN_ACCENT)

    @property
    def logo_url(self) -> str:
        return address("wiki:logo") if self.has_logo else _own_logo()

    @classmethod
    def load(cls) -> "SiteSettings":
        return next(iter(_site_settings()), None) or cls(pk=1)


_site_settings = precompiled(lambda: SiteSettings.objects.all())


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        """Someone who is suspended takes their invitations with them. `wiki.groups.invitations` checks the rest."""
        in_good_standing = models.Q(invited_by=None) | models.Q(invited_by__is_active=True)
        return self.filter(in_good_standing, expires__gt=timezone.now())

    def with_token(self, token: str) -> Self:
        return self.usable().filter(token_digest=digest(token))


class Invitation(models.Model):
    """The right to make an account and to join some groups. Only a digest of the link's token is kept."""

    token_digest = models.CharField(max_length=64, unique=True)
    email = models.EmailField(blank=True)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    makes_admin = models.BooleanField(default=False)
    groups = models.ManyToManyField("wiki.Group", related_name="invitations")
    uses_left = models.PositiveIntegerField(default=1)
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.email or gettext("Link %(number)s") % {"number": self.pk}
