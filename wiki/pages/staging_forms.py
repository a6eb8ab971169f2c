"""A form whose files wait on the server, so that neither a refusal nor a reload loses them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from wiki.core.forms import WriterForm
from wiki.pages import staging


class StagedFilesInput(forms.FileInput):
    """A file input, and a ticked box named `staged` for each file that is already waiting."""

    template_name = "wiki/pages/staged_files.html"
    allow_multiple_selected = True
    waiting: list[staging.StagedFile] = []

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"waiting": self.waiting}


class StagingForm(WriterForm):
    """`files` cleans to staged files. The view calls `discard_files` once it has stored them."""

    files = forms.Field(label=_("Attachments"), required=False, widget=StagedFilesInput)  # type: ignore[assignment]

    @property
    def files_field(self) -> forms.BoundField:
        return self["files"]

    def clean_files(self) -> list[staging.StagedFile]:
        assert self.user.is_authenticated
        tokens = MultiValueDict(self.data).getlist("staged")
        waiting = self.fields["files"].widget.waiting = staging.find(self.user, tokens)
        problems = []
        if len(waiting) < len(set(tokens)):
            problems.append(ValidationError(_("A file is no longer on the server. Add it again.")))
        for upload in self.cleaned_data["files"] or []:
            try:
                waiting.append(staging.stage(self.user, upload))
            except ValidationError as error:
                problems.append(error)
        self.files = MultiValueDict()  # type: ignore[assignment]
        if problems:
            raise ValidationError(problems)
        return waiting

    def discard_files(self) -> None:
        for file in self.cleaned_data["files"]:
            file.discard()
