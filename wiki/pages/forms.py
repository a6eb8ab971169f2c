from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form
from wiki.pages.models import Page


class PageForm(Form):
    text = forms.CharField(
        label=_("Text"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 18, "class": "source"}),
        help_text=_("Markdown works here."),
    )
    kind = forms.ChoiceField(
        label=_("Kind of page"),
        choices=Page.Kind,
        help_text=_("A media list shows the page's files as a library."),
    )


class NewPageForm(PageForm):
    title = forms.CharField(label=_("Title"), max_length=200)

    field_order = ["title", "kind", "text"]


class EditPageForm(PageForm):
    reason = forms.CharField(label=_("What changed?"), max_length=200, required=False)
    base = forms.IntegerField(widget=forms.HiddenInput)
