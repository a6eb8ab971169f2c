from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form
from wiki.threads.models import LONGEST_POST


class CommentForm(Form):
    text = forms.CharField(
        label=_("Your post"),
        max_length=LONGEST_POST,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("Markdown works here."),
    )


class ThreadForm(CommentForm):
    title = forms.CharField(label=_("Title"), max_length=300)

    field_order = ["title", "text"]
