from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from media_jobs.feeds.models import LONGEST_URL
from wiki.accounts.access import is_admin
from wiki.core.forms import Form
from wiki.core.types import Reader


class FeedForm(Form):
    url = forms.URLField(
        label=_("Address of a feed, or of a site that has one"),
        max_length=LONGEST_URL,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url"}),
        help_text=_("Members can see this address."),
    )
    allow_private_address = forms.BooleanField(label=_("It is on a private network"), required=False)

    def __init__(self, *args: Any, user: Reader, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_admin(user):
            del self.fields["allow_private_address"]


class OpmlForm(Form):
    file = forms.FileField(
        label=_("OPML file"), help_text=_("Each folder becomes a private group of yours that follows its feeds.")
    )
