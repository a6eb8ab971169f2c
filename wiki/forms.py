from django import forms
from django.forms.renderers import DjangoTemplates


class Renderer(DjangoTemplates):
    form_template_name = "wiki/forms/form.html"


class Form(forms.Form):
    """Renders in the wiki's style, whichever renderer the project has chosen."""

    default_renderer = Renderer()


class ModelForm(Form, forms.ModelForm):
    pass
