import re
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.core.validators import validate_email
from django.db.models import Case, QuerySet, When
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from wiki.accounts.actions import INVITATION_LIFETIME
from wiki.accounts.names import person_named
from wiki.core.forms import Form, ModelForm, ShownField
from wiki.core.types import User
from wiki.groups.invitations import MOST_DAYS, MOST_USES
from wiki.groups.models import SETTINGS, Group

MOST_ADDRESSES = 100
ADDRESS = re.compile(r"""(?<![^\s,;:<>"()])[^\s,;:<>"()@]*@[^\s,;<>"()]*""")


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


class InvitationForm(Form):
    addresses = forms.CharField(
        label=_("Email addresses"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Each gets a link of its own. Leave this empty to get one link to pass around."),
    )
    groups = forms.ModelMultipleChoiceField(
        Group.objects.none(), label=_("Into these groups"), required=False, widget=forms.CheckboxSelectMultiple
    )
    uses = forms.IntegerField(
        label=_("People who may use the one link"), initial=1, min_value=1, max_value=MOST_USES, required=False
    )
    days = forms.IntegerField(
        label=_("Days until it expires"),
        initial=INVITATION_LIFETIME.days,
        min_value=1,
        max_value=MOST_DAYS,
        required=False,
    )

    def __init__(self, *args: Any, groups: QuerySet[Group], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ticked_first = Case(When(pk__in=[group.pk for group in self.initial.get("groups", [])], then=0), default=1)
        cast(forms.ModelMultipleChoiceField, self.fields["groups"]).queryset = groups.order_by(
            ticked_first, Lower("name")
        )

    def clean_addresses(self) -> list[str]:
        """Take a list as it is pasted from a spreadsheet or a mail program, with or without names."""
        found = ADDRESS.findall(text := self.cleaned_data["addresses"])
        unusable = [line for line in text.splitlines() if line.strip() and not ADDRESS.search(line)]
        for address in found:
            try:
                validate_email(address)
            except forms.ValidationError:
                unusable.append(address)
        if unusable:
            raise forms.ValidationError(_("These are not email addresses: %(list)s") % {"list": ", ".join(unusable)})
        addresses = list({address.lower(): address for address in found}.values())
        if len(addresses) > MOST_ADDRESSES:
            raise forms.ValidationError(_("Invite up to %(count)s addresses at a time.") % {"count": MOST_ADDRESSES})
        return addresses
