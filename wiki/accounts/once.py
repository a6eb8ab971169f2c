"""Shows a new secret once. It waits in the session across a redirect, so that reloading makes no second one.

The view that shows it must be `never_cache`, or Back would show it again.
"""

from typing import Any

from django.http import HttpRequest


def keep(request: HttpRequest, name: str, **context: Any) -> None:
    request.session[f"waypost_once_{name}"] = context


def take(request: HttpRequest, name: str) -> dict[str, Any]:
    """Return what was kept, and forget it."""
    return request.session.pop(f"waypost_once_{name}", {}) if request.method == "GET" else {}
