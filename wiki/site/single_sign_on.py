from typing import Any

from allauth.account.adapter import get_adapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from wiki.core.types import User
from wiki.site.addresses import holder_of


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    """Newcomers from the identity provider need an invitation like anyone else, unless the operator trusts it."""

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return settings.WAYPOST_OIDC_ADMITS_ALL or super().is_open_for_signup(request, sociallogin)

    def is_auto_signup_allowed(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """A member who has confirmed the same address is told so on a form, and not given a second account."""
        is_taken = any(holder_of(address.email) for address in sociallogin.email_addresses)
        return not is_taken and super().is_auto_signup_allowed(request, sociallogin)

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        request.vouched_for = settings.WAYPOST_OIDC_ADMITS_ALL  # type: ignore[attr-defined]
        user = super().save_user(request, sociallogin, form)
        if form is None:  # With a form, the account adapter has already seen to it.
            get_adapter(request).admit(request, user)
        return user
