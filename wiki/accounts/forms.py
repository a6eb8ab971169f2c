import io
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.accounts.models import SiteSettings, logo_file
from wiki.core.files import write_atomically
from wiki.core.forms import Form, ModelForm
from wiki.core.shown import fingerprint, require_unchanged

LOGO_PIXELS = 128
LARGEST_LOGO_PIXELS = 25_000_000


class InvitationForm(Form):
    email = forms.EmailField(label=_("Email address"), required=False, help_text=_("Leave empty to just get a link."))


class SiteSettingsForm(ModelForm):
    logo = forms.ImageField(label=_("Logo"), required=False, help_text=_("A square PNG, JPEG or WebP image."))
    default_logo = forms.BooleanField(label=_("Go back to the default logo"), required=False)
    shown = forms.CharField(required=False, widget=forms.HiddenInput, empty_value=None)

    field_order = ["name", "logo", "default_logo"]

    class Meta:
        model = SiteSettings
        fields = ["name", "open_signup", "visitors_may_read"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["shown"] = fingerprint(*self.initial.values())

    def clean(self) -> None:
        message = _("Another admin has changed these settings since you opened them. Open the page again to see how.")
        require_unchanged(self.cleaned_data.get("shown"), self.initial["shown"], str(message))

    def clean_logo(self) -> bytes:
        """A small PNG made afresh, which carries none of the upload's metadata."""
        from PIL import Image

        if not self.cleaned_data["logo"]:
            return b""
        image, png = Image.open(self.cleaned_data["logo"]), io.BytesIO()
        if image.width * image.height > LARGEST_LOGO_PIXELS:
            raise forms.ValidationError(_("That image is too large for a logo."))
        try:
            image.thumbnail((LOGO_PIXELS, LOGO_PIXELS))
            image.convert("RGBA").save(png, "PNG")
        except OSError:
            raise forms.ValidationError(_("That image is damaged.")) from None
        return png.getvalue()

    def save(self, commit: bool = True) -> SiteSettings:
        if png := self.cleaned_data["logo"]:
            write_atomically(logo_file(), [png])
        if png or self.cleaned_data["default_logo"]:
            self.instance.has_logo = bool(png)
        return super().save(commit)
