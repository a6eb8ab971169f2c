"""Confirmed addresses. One that was only typed may be a stranger's, so it gets nothing but a request to confirm it."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import user_logged_in
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from wiki.accounts.addresses import address_on_account
from wiki.core import conf
from wiki.core.types import User
from wiki.transfer.models import ImportedAccount


def confirmed_address(user: User) -> str:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "pk")
    return confirmed.values_list("email", flat=True).first() or ""


def holder_of(address: str) -> User | None:
    confirmed = EmailAddress.objects.filter(email=address.lower(), verified=True).first()
    return confirmed.user if confirmed else None


def may_reset(user: User, address: str) -> bool:
    """An address that an operator imported was not typed by a stranger, and is its member's only way to a password."""
    if holder := holder_of(address):
        return user == holder
    is_unclaimed = user.last_login is None and not user.has_usable_password()
    return is_unclaimed and ImportedAccount.objects.filter(user=user).exists()


@receiver(user_logged_in, dispatch_uid="waypost.ask_to_confirm")
def ask_to_confirm(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if conf.sends_mail() and (address := address_on_account(user)) and not confirmed_address(user):
        text = _(
            "Until you confirm %(address)s, you get no notifications by mail and cannot reset your password. "
            "You can ask for a new link under “Email address” in your account menu."
        )
        messages.warning(request, text % {"address": address})
