from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.accounts.names import person_named
from wiki.core.forms import Form, ModelForm, ShownField
from wiki.core.types import User
from wiki.groups.models import SETTINGS, Group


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
    shown = ShownField()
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
        fields = SETTINGS


class PersonForm(Form):
    person = forms.CharField(label=_("Username"), max_length=255)

    def clean_person(self) -> User:
        if person := person_named(self.cleaned_data["person"]):
            return person
        raise forms.ValidationError(_("Nobody here has that username."))
