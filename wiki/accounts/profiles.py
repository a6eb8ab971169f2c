"""What a member says about themselves, and the language and time zone in which they read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
from django.db.models.signals import post_delete
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from wiki.accounts.pictures import Pictured, forget_picture
from wiki.core.addresses import address
from wiki.core.shown import fingerprint
from wiki.core.types import Reader, User

# Each is named in its own words, so that anyone can find theirs.
LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français", "zh-hans": "简体中文"}


class Profile(Pictured):
    """With no row, the defaults hold. A list of people fetches theirs with `select_related("…__wiki_profile")`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="wiki_profile")
    name = models.CharField(_("display name"), max_length=60, blank=True)
    about = models.TextField(_("about you"), max_length=1000, blank=True)
    language = models.CharField(_("language"), max_length=15, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)

    picture_folder = "people"

    def __str__(self) -> str:
        return self.name or self.user.get_username()

    def get_absolute_url(self) -> str:
        return address("wiki:profile", self.user.get_username())

    @property
    def picture_url(self) -> str:
        return f"{address('wiki:profile_picture', self.user.get_username())}?v={self.picture}" if self.picture else ""

    @property
    def state(self) -> str:
        return fingerprint(self.name, self.about, self.language, self.time_zone)


post_delete.connect(forget_picture, Profile, dispatch_uid="wiki.forget_profile_picture")


def profile_of(user: User) -> Profile:
    return getattr(user, "wiki_profile", None) or Profile(user=user)


def byline_fields(person: str) -> list[str]:
    """List what `only()` must load, through the relation `person`, to show their name and picture."""
    columns = (get_user_model().USERNAME_FIELD, "wiki_profile__name", "wiki_profile__picture")
    return [f"{person}__{column}" for column in columns]


@contextmanager
def localised_for(user: Reader) -> Iterator[None]:
    """Use the member's language and time zone, where they have chosen one."""
    profile = getattr(user, "wiki_profile", None)
    if profile is None or not (profile.language or profile.time_zone):
        yield
        return
    language = profile.language or translation.get_language()
    with translation.override(language), timezone.override(profile.time_zone or None):
        yield
