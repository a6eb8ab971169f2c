from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.core.durations import in_words
from wiki.core.forms import ModelForm, ShownField, WriterForm
from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.markup.widgets import Editor
from wiki.pages.staging_forms import StagingForm
from wiki.threads.models import LONGEST_POST, Report


class TextForm(WriterForm):
    text = forms.CharField(label=_("Your post"), max_length=LONGEST_POST, widget=Editor({"rows": 6, "class": ""}))

    field_order = ["title", "text", "files"]

    def __init__(self, *args: Any, user: Reader, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        self.fields["text"].widget.place(user, group)


class TitledTextForm(TextForm):
    title = forms.CharField(label=_("Title"), max_length=300)


class EditForm(TextForm):
    shown = ShownField()


class TitledEditForm(TitledTextForm, EditForm):
    pass


class CommentForm(TextForm, StagingForm):
    def __init__(self, *args: Any, user: Reader, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, user=user, group=group, **kwargs)
        if group.post_lifetime:
            lifetime = in_words(group.post_lifetime)
            self.fields["text"].help_text = _("In this group, a post is deleted after %(time)s.") % {"time": lifetime}


class ThreadForm(TitledTextForm, CommentForm):
    pass


class ReportForm(ModelForm):
    class Meta:
        model = Report
        fields = ["reason"]
