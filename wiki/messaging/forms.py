from uuid import uuid4

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from wiki.core.forms import Form, ModelForm
from wiki.groups.forms import PersonForm
from wiki.messaging.models import LONGEST_MESSAGE, Door


class LinesField(forms.CharField):
    """A browser counts a line break as one character, and then sends two."""

    def to_python(self, value: object) -> str:
        return normalize_newlines(super().to_python(value) or "")


class MessageForm(Form):
    text = LinesField(label=_("Message"), max_length=LONGEST_MESSAGE, widget=forms.Textarea({"rows": 2}))
    key = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


class FirstMessageForm(PersonForm, MessageForm):
    field_order = ["person", "text"]


class DoorForm(ModelForm):
    class Meta:
        model = Door
        fields = ["open_to"]
