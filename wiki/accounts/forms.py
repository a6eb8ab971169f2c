from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.accounts.models import SiteSettings
from wiki.forms import Form, ModelForm


class InvitationForm(Form):
    email = forms.EmailField(label=_("Email address"), required=False, help_text=_("Leave empty to just get a link."))


class SiteSettingsForm(ModelForm):
    class Meta:
        model = SiteSettings
        fields = ["name", "open_signup", "visitors_may_read"]
