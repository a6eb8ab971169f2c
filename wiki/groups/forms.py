from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext_lazy as _

from wiki.forms import Form, ModelForm
from wiki.groups.models import Group
from wiki.types import User


class DurationChoiceField(forms.TypedChoiceField):
    """Chooses among durations, given in seconds. The empty choice means no limit."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=lambda value: timedelta(seconds=int(value)), empty_value=None, required=False, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return int(value.total_seconds()) if isinstance(value, timedelta) else value


class GroupForm(ModelForm):
    class Meta:
        model = Group
        fields = ["name", "description", "join_rule", "member_level"]
        widgets = {"join_rule": forms.RadioSelect}


class GroupSettingsForm(GroupForm):
    edit_window = DurationChoiceField(
        label=_("Authors may edit and delete their posts"),
        choices=[("", _("At any time")), (86400, _("For a day")), (900, _("For 15 minutes")), (0, _("Never"))],
    )
    post_lifetime = DurationChoiceField(
        label=_("New posts last"),
        choices=[("", _("For ever")), (30 * 86400, _("30 days")), (86400, _("A day")), (3600, _("An hour"))],
        help_text=_("Posts that are already there keep the lifetime they were given."),
    )

    class Meta(GroupForm.Meta):
        fields = [*GroupForm.Meta.fields, "voting", "edit_window", "post_lifetime"]


class PersonForm(Form):
    person = forms.CharField(label=_("Username"))

    def clean_person(self) -> User:
        try:
            return get_user_model()._default_manager.get_by_natural_key(self.cleaned_data["person"])
        except ObjectDoesNotExist:
            raise forms.ValidationError(_("Nobody here has that username.")) from None
