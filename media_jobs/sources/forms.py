from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from media_jobs.sources import exchange
from media_jobs.sources.models import Source
from wiki.core.forms import Form, ModelForm


class SourceForm(ModelForm):
    api_key = forms.CharField(
        label=_("API key"),
        required=False,
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Never shown again. Left empty, the stored key stays, unless the URL's host changes."),
    )

    class Meta:
        model = Source
        fields = exchange.FIELDS
        widgets = {
            name: forms.Textarea({"rows": 3, "class": "source"}) for name in ("id_urls", "info_xpaths", "test_values")
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not data.get("api_key") and data.get("api_key_parameter") and self.instance.owns(data.get("url", "")):
            data["api_key"] = self.instance.api_key
        if data.get("api_key") and not data.get("api_key_parameter"):
            self.add_error("api_key_parameter", _("Name the parameter that carries the key."))
        if data.get("enabled") and data.get("api_key_parameter") and not data.get("api_key"):
            self.add_error("api_key", _("This source needs a key."))
        return data


class ImportForm(Form):
    file = forms.FileField(label=_("Sources as JSON"), widget=forms.FileInput({"accept": ".json"}))

    def clean_file(self) -> list[Source]:
        if not (sources := exchange.load(self.cleaned_data["file"].read(exchange.LARGEST_FILE + 1))):
            raise ValidationError(_("The file holds no source."))
        return sources
