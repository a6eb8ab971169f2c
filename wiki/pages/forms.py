from typing import Any

from django import forms
from django.conf.global_settings import LANGUAGES
from django.utils.translation import gettext_lazy as _

from wiki.core.forms import Form, ShownField
from wiki.markup.widgets import Editor
from wiki.pages.models import Format, Page
from wiki.pages.staging_forms import StagingForm

SETTINGS = ("kind", "format", "language", "tags")


class TitleForm(Form):
    title = forms.CharField(label=_("Title"), max_length=200)


class RenameForm(TitleForm):
    shown = ShownField()


class PageForm(Form):
    """Each setting remembers what it was shown as, so that leaving it alone undoes nobody else's change."""

    text = forms.CharField(label=_("Text"), required=False, strip=False, widget=Editor({"rows": 20}))
    kind = forms.ChoiceField(
        label=_("Kind of page"),
        choices=Page.Kind,
        required=False,
        show_hidden_initial=True,
        help_text=_("A media list shows its files as a library. An alias leads to the first page that it links to."),
    )
    format = forms.ChoiceField(label=_("Written in"), choices=Format, required=False, show_hidden_initial=True)
    language = forms.CharField(label=_("Language"), required=False, show_hidden_initial=True)
    tags = forms.CharField(
        label=_("Tags"), required=False, show_hidden_initial=True, help_text=_("With commas between them.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        current = str(self["language"].value() or "")
        choices = {"": _("The site's language"), current: current or _("The site's language"), **dict(LANGUAGES)}
        self.fields["language"].widget = forms.Select(choices=list(choices.items()))

    def clean_tags(self) -> list[str]:
        return self.cleaned_data["tags"].replace("，", ",").split(",")

    @property
    def editor(self) -> Editor:
        return self.fields["text"].widget

    @property
    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in SETTINGS]

    def changed_settings(self) -> Any:
        return {name: self.cleaned_data[name] for name in SETTINGS if name in self.changed_data and name in self.data}


class NewPageForm(PageForm, TitleForm, StagingForm):
    pass


class EditPageForm(PageForm):
    reason = forms.CharField(label=_("What changed?"), max_length=200, required=False)
    base = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)
