from typing import Any

from django import forms
from django.conf.global_settings import LANGUAGES
from django.utils.translation import gettext_lazy as _

from wiki.core.forms import Form, ShownField
from wiki.groups.models import Group
from wiki.markup.widgets import Editor
from wiki.pages import front, tree
from wiki.pages.arranging import Side, Step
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
        names = {code: _(name) for code, name in LANGUAGES}  # Django's own catalogues translate them.
        choices = {"": _("The site's language"), current: current or _("The site's language"), **names}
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
    def given_settings(self) -> Any:
        """Return every setting that has a value, since it may have come unchanged from a template."""
        return {name: self.cleaned_data[name] for name in SETTINGS if self.cleaned_data[name]}


class EditPageForm(PageForm):
    reason = forms.CharField(
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": _("What changed?"), "aria-label": _("What changed?")}),
    )
    base = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)


class FrontPageForm(Form):
    page = forms.ModelChoiceField(
        Page.objects.none(),
        label=_("This group opens on"),
        required=False,
        help_text=_("A page that is not listed here can be chosen from its own menu."),
    )
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if current := front.front_page_of(group):
            self.initial = {"page": current.pk, "shown": current.pk}
        pages = list(front.candidates(group))
        field = self.fields["page"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = group.pages.brief()
        field.widget.choices = [
            ("", _("Its threads")),
            (_("A page"), [(page.pk, page.title) for page in pages if not page.is_media_list]),
            (_("A library"), [(page.pk, page.title) for page in pages if page.is_media_list]),
        ]

    def clean_shown(self) -> str | None:
        """An empty value stands for the threads. A page's own menu shows no earlier choice, and sends none."""
        return self.data.get("shown")


class PlaceForm(Form):
    """Moves a page by a `step`, or to a `side` of an `other` page."""

    side = forms.ChoiceField(label=_("Put it"), choices=Side, required=False, initial=Side.UNDER)
    other = forms.ModelChoiceField(Page.objects.none(), label=_("This page"), required=False)
    step = forms.ChoiceField(choices=Step, required=False, widget=forms.HiddenInput)
    shown = ShownField()

    def __init__(self, *args: Any, page: Page, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.page, self.initial = page, {"shown": page.place}
        self.fields["other"].queryset = page.group.pages.brief()  # type: ignore[attr-defined]

    def offer_places(self) -> None:
        """List the group's other pages. That reads the whole tree, so it waits until the form is shown."""
        own = {node.pk for _depth, node in tree.branch(self.page)}
        places = [(node.pk, "\u2003" * depth + node.title) for depth, node in tree.whole(self.page.group_id)]
        self.fields["other"].widget.choices = [("", ""), *(place for place in places if place[0] not in own)]


class DocumentForm(Form):
    document = forms.FileField(label=_("Word document"), widget=forms.FileInput({"accept": ".docx"}))
    title = forms.CharField(
        label=_("Title"), max_length=200, required=False, help_text=_("By default, the file's name.")
    )
