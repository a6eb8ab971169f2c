from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form, ModelForm
from wiki.threads.models import LONGEST_POST, Report


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list:
        clean_one = super().clean
        return [clean_one(file) for file in data or []]


class TextForm(Form):
    text = forms.CharField(label=_("Your post"), max_length=LONGEST_POST, widget=forms.Textarea({"rows": 6}))

    field_order = ["title", "text", "files"]


class TitledTextForm(TextForm):
    title = forms.CharField(label=_("Title"), max_length=300)


class CommentForm(TextForm):
    files = FilesField(label=_("Attachments"), required=False, allow_empty_file=True)  # type: ignore[assignment]


class ThreadForm(TitledTextForm, CommentForm):
    pass


class ReportForm(ModelForm):
    class Meta:
        model = Report
        fields = ["reason"]
