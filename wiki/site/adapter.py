import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki.accounts.models import Invitation, SiteSettings
from wiki.accounts.names import people_named, person_named, validate_username
from wiki.core import conf
from wiki.core.types import User
from wiki.groups import invitations
from wiki.site.addresses import holder_of

log = logging.getLogger(__name__)

INVITATION_KEY = "waypost_invitation"
USERNAME_VALIDATORS = [validate_username]


def invitation_of(request: HttpRequest) -> Invitation | None:
    return invitations.for_newcomer(request.session.get(INVITATION_KEY, ""))


def mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


class AccountAdapter(DefaultAccountAdapter):
    """Applies the site's sign-up policy to django-allauth."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return SiteSettings.load().open_signup or invitation_of(request) is not None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(get_user_model().normalize_username(username), shallow)
        if not shallow and people_named([username]):
            raise self.validation_error("username_taken")
        return username

    def validate_unique_email(self, email: str) -> str:
        if holder_of(email):
            raise self.validation_error("email_taken")
        return email

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """The link proves who holds the address. Only a sign-in proves that the account is theirs too."""
        if request.user != email_address.user:
            messages.error(request, _("That link is for another account. Sign in to that one, and open it again."))
            return False
        return super().confirm_email(request, email_address)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        if person := person_named(credentials.get("username", "")[:255]):
            credentials["username"] = person.get_username()
        return super().authenticate(request, **credentials)

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user = super().save_user(request, user, form, commit)
        self.admit(request, user)
        return user

    def admit(self, request: HttpRequest, user: User) -> None:
        """Spend a use of the invitation. Call it in the transaction that makes the account, so none is spent twice."""
        invitation = invitation_of(request)
        invited = invitation and invitations.accept(user, invitation)
        if not (invited or getattr(request, "vouched_for", False) or SiteSettings.load().open_signup):
            raise PermissionDenied

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = context | {"current_site": self._site(), "open_signup": SiteSettings.load().open_signup}
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            log.exception("Could not send mail")
            self.request.mail_failed = True
            messages.error(self.request, _("The mail could not be sent. Try again later, or tell an admin."))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        was_sent = conf.sends_mail() and not mail_failed(request)
        if was_sent or message_template != "account/messages/email_confirmation_sent.txt":
            super().add_message(request, level, message_template, *args, **kwargs)

    def _site(self) -> dict[str, str]:
        return {"name": SiteSettings.load().name, "domain": self.request.get_host()}


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@precompiled
def _user(pk: int) -> QuerySet:
    return get_user_model().objects.select_related("wiki_profile").filter(pk=pk)
