"""A write that overwrites or destroys carries what its screen showed, and is refused if that has changed.

The template puts the state in a field named `shown`. The view hands that to the action, which calls
`require_unchanged` once it holds its lock. Callers with no screen, such as the API, pass None.
"""

import hashlib

from django.core.exceptions import ValidationError
from django.utils.functional import Promise
from django.utils.translation import gettext as _


class OutOfDate(ValidationError):
    """What the user decided on has changed since their screen showed it."""

    def __init__(self, message: str, current: str) -> None:
        super().__init__(message)
        self.current = current


def fingerprint(*parts: object) -> str:
    """Return a short stand-in for a state that is too long to send back. Each part counts as its text."""
    return hashlib.sha256(repr([str(part) for part in parts]).encode()).hexdigest()[:16]


def require_unchanged(shown: str | None, current: object, message: str | Promise = "") -> None:
    if shown is not None and shown != str(current):
        message = message or _("Nothing was done, because this has changed since you opened it. Look again.")
        raise OutOfDate(str(message), str(current))
