from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.forms.utils import ErrorList
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext

from wiki.core.types import Reader


class Renderer(DjangoTemplates):
    form_template_name = "wiki/forms/form.html"


class Form(forms.Form):
    """Renders in the wiki's style, whichever renderer the project has chosen."""

    default_renderer = Renderer()

    def non_field_errors(self) -> ErrorList:
        """A browser does not keep the files of a form that comes back."""
        errors = super().non_field_errors().copy()
        if self.errors and isinstance(self.files, MultiValueDict) and self.files:
            names = ", ".join(file.name or "" for _field, files in self.files.lists() for file in files)
            errors.append(gettext("Add these files again: %(names)s") % {"names": names})
        return errors


class WriterForm(Form):
    """A form that needs to know who is filling it in."""

    def __init__(self, *args: Any, user: Reader, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class ShownField(forms.CharField):
    """Carries what the screen showed. Name it `shown`; see `wiki.core.shown`."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, empty_value=None, strip=False)


class ModelForm(Form, forms.ModelForm):
    pass
