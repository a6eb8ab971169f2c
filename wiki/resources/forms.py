from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.core import conf
from wiki.core.forms import Form
from wiki.pages.models import Page
from wiki.resources.models import Resource


class DescriptionForm(Form):
    description = forms.CharField(
        label=_("Description"),
        required=False,
        show_hidden_initial=True,  # So that another's change meanwhile is noticed.
        widget=forms.Textarea({"rows": 12}),
        help_text=_("A line like “= Plot =” starts a section. What you write is never replaced automatically."),
    )


class ProgressForm(Form):
    position = forms.FloatField(min_value=0, max_value=10**7)
    share = forms.FloatField(min_value=0, max_value=1)


class NameForm(Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))


class TextForm(Form):
    text = forms.CharField(
        label=_("Text"), required=False, strip=False, widget=forms.Textarea({"rows": 22, "class": "source"})
    )


class NewTextForm(TextForm, NameForm):
    pass


class EditTextForm(TextForm):
    version = forms.CharField(widget=forms.HiddenInput)


class MountForm(Form):
    path = forms.CharField(label=_("Folder on the server"), required=False, max_length=1000)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        advice = _(
            "One of these, or a folder inside: %(roots)s. Everyone who reads this group will see its files."
            " Emptying this box detaches the folder and forgets its descriptions; the files stay."
        )
        self.fields["path"].help_text = advice % {"roots": ", ".join(map(str, conf.mount_roots())) or "—"}


class NamesForm(Form):
    """A box for each chosen resource."""

    def __init__(self, *args: Any, chosen: Sequence[Resource], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.chosen = chosen
        self.fields |= {f"name-{row.pk}": forms.CharField(label=row.path, initial=row.name) for row in chosen}

    def names(self) -> dict[Resource, str]:
        return {row: self.cleaned_data[f"name-{row.pk}"] for row in self.chosen}


class DestinationForm(Form):
    """Any folder of any page in the group, this page's first."""

    to = forms.ChoiceField(label=_("To"))

    def __init__(self, *args: Any, page: Page, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pages = page.group.pages.filter(mount="").only("group", "title", "slug", "kind", "mount")
        self.pages = {row.pk: row for row in pages}
        folders = Resource.objects.filter(page__in=pages.values("pk"), kind=Resource.Kind.FOLDER)
        places = [(pk, "") for pk in self.pages] + [(row.page_id, row.path) for row in folders]
        places.sort(key=lambda place: (place[0] != page.pk, self.pages[place[0]].title.casefold(), place[1].split("/")))
        choices = [(f"{pk}/{path}", f"{self.pages[pk]}/{path}".rstrip("/").replace("/", " / ")) for pk, path in places]
        self.fields["to"].choices = choices  # type: ignore[attr-defined]

    def place(self) -> tuple[Page, str]:
        pk, _slash, folder = self.cleaned_data["to"].partition("/")
        return self.pages[int(pk)], folder
