from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form


class DescriptionForm(Form):
    description = forms.CharField(
        label=_("Description"),
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=_("A line like “= Plot =” starts a section. What you write is never replaced automatically."),
    )
