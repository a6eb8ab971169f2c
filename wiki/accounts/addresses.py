"""Where a member's mail goes."""

from django.conf import settings
from django.utils.module_loading import import_string

from wiki.core.types import User


def address_on_account(user: User) -> str:
    return getattr(user, user.get_email_field_name(), "") or ""


def address_of(user: User) -> str:
    """Return the address that may be told private things, or "".

    A project that confirms addresses names its own function in `WAYPOST_ADDRESS_OF`.
    """
    function = getattr(settings, "WAYPOST_ADDRESS_OF", "")
    return import_string(function)(user) if function else address_on_account(user)
