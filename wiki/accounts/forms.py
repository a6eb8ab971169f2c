import re
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from wiki.accounts.models import SiteSettings, icon_file, logo_file
from wiki.accounts.pictures import PictureForm, decoded
from wiki.accounts.profiles import LANGUAGES, Profile
from wiki.core import images
from wiki.core.files import SERVED, write_atomically
from wiki.core.forms import ModelForm, ShownField
from wiki.core.shown import fingerprint, require_unchanged

PLACE_ZONE = re.compile(r"UTC|(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+")
DIRECTION_OVERRIDES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def _time_zones() -> list[tuple[str, str]]:
    names = sorted(filter(PLACE_ZONE.fullmatch, available_timezones()))
    own = ("", _("The site's (%(zone)s)") % {"zone": settings.TIME_ZONE})
    return [own, *((name, name.replace("_", " ")) for name in names)]


class ProfileForm(PictureForm, ModelForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("The site's")), *LANGUAGES.items()]
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False, choices=_time_zones)
    shown = ShownField()

    field_order = ["name", "picture", "remove_picture", "about"]

    class Meta:
        model = Profile
        fields = ["name", "about", "language", "time_zone"]
        widgets = {"about": forms.Textarea({"rows": 4})}
        help_texts = {"about": _("Members see your profile. So do visitors, once you have written in public.")}

    def clean_name(self) -> str:
        return " ".join(DIRECTION_OVERRIDES.sub("", self.cleaned_data["name"]).split())


class SettingsForm(ModelForm):
    """Some of the site's settings. They are refused if another admin has changed them meanwhile."""

    shown = ShownField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["shown"] = fingerprint(*self.initial.values())

    def clean(self) -> None:
        message = _("Another admin has changed these settings since you opened them. Open the page again to see how.")
        require_unchanged(self.cleaned_data.get("shown"), self.initial["shown"], str(message))


class SiteSettingsForm(SettingsForm):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG, JPEG or WebP image, square or wide."),
        widget=forms.FileInput({"accept": "image/*"}),
    )
    default_logo = forms.BooleanField(label=_("Go back to the default logo"), required=False)

    field_order = ["name", "logo", "default_logo", "accent"]

    class Meta:
        model = SiteSettings
        fields = ["name", "accent", "open_signup", "moderators_may_invite", "visitors_may_read"]
        widgets = {"accent": forms.ColorInput}

    def clean_logo(self) -> bytes | None:
        upload = self.cleaned_data["logo"]
        return decoded(images.logo, upload) if upload else None

    def save(self, commit: bool = True) -> SiteSettings:
        if png := self.cleaned_data["logo"]:
            write_atomically(logo_file(), [png], mode=SERVED)
            icon_file().unlink(missing_ok=True)
        if png or self.cleaned_data["default_logo"]:
            self.instance.has_logo = bool(png)
        return super().save(commit)
