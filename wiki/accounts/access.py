from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from wiki.core.types import Reader, SignedInRequest


def is_admin(user: Reader) -> bool:
    return user.is_active and getattr(user, "is_superuser", False)


def require_admin(user: Reader) -> None:
    if not is_admin(user):
        raise PermissionDenied


def admin_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_admin(request.user)
        return view(request, *args, **kwargs)

    return login_required(checked)
