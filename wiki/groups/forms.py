from django import forms
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form, ModelForm
from wiki.groups.models import Group
from wiki.types import User


class GroupForm(ModelForm):
    class Meta:
        model = Group
        fields = ["name", "description", "join_rule", "member_level"]
        widgets = {"join_rule": forms.RadioSelect}


class PersonForm(Form):
    person = forms.CharField(label=_("Username"))

    def clean_person(self) -> User:
        try:
            return get_user_model()._default_manager.get_by_natural_key(self.cleaned_data["person"])
        except ObjectDoesNotExist:
            raise forms.ValidationError(_("Nobody here has that username.")) from None
