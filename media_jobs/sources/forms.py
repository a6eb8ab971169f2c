from django import forms

from media_jobs.sources.models import Source
from wiki.forms import ModelForm


class SourceForm(ModelForm):
    class Meta:
        model = Source
        fields = [
            "name",
            "url",
            "language",
            "path_terms",
            "item_xpath",
            "title_xpath",
            "url_xpath",
            "info_xpaths",
            "test_values",
            "allow_private_address",
        ]
        widgets = dict.fromkeys(["info_xpaths", "test_values"], forms.Textarea({"rows": 5, "class": "source"}))
