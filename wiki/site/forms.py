from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm, ResetPasswordForm
from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.accounts.forms import SettingsForm
from wiki.accounts.models import SiteSettings
from wiki.core.forms import Form
from wiki.core.types import User
from wiki.site.addresses import may_reset


class SignInForm(LoginForm):
    def may_sign_up(self) -> bool:
        return get_adapter().is_open_for_signup(self.request)


class ResetForm(ResetPasswordForm):
    def clean_email(self) -> str:
        address = super().clean_email()
        self.users: list[User] = [user for user in self.users if may_reset(user, address)]
        return address


class DeleteAccountForm(Form):
    erase_posts = forms.BooleanField(
        label=_("Delete my posts and messages too"),
        required=False,
        help_text=_("Otherwise they stay, without your name."),
    )
    username = forms.CharField(label=_("Type your username to confirm"))

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_username(self) -> None:
        if self.cleaned_data["username"] != self.user.get_username():
            raise forms.ValidationError(_("That is not your username."))


class BackupScheduleForm(SettingsForm):
    class Meta:
        model = SiteSettings
        fields = ["backup_days", "backups_kept"]
