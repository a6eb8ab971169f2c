"""Types for annotations. At run time the user model is whichever one the project chose."""

from typing import TYPE_CHECKING, Any, TypeAlias

from django.http import HttpRequest

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser, User

    Reader: TypeAlias = User | AnonymousUser
else:
    User = Reader = Any


class SignedInRequest(HttpRequest):
    user: User
