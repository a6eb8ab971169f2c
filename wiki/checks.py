"""Tell a host project what it has left out."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core import checks
from django.shortcuts import resolve_url
from django.template import engines
from django.template.backends.django import DjangoTemplates
from django.urls import NoReverseMatch, is_valid_path, reverse

from wiki.accounts import rates

APPS = ("jobrunner", "ninja", *(f"django.contrib.{name}" for name in ("auth", "messages", "sessions", "staticfiles")))
MIDDLEWARE = (
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
)
CONTEXT_PROCESSORS = (
    "django.template.context_processors.request",
    "django.contrib.messages.context_processors.messages",
)


@checks.register("waypost")
def host_project(**kwargs: Any) -> list[checks.CheckMessage]:
    return [checks.Error(message, id=f"wiki.E{number:03}") for number, message in _faults()]


@checks.register("waypost")
def sign_in_page(**kwargs: Any) -> list[checks.CheckMessage]:
    """Check that LOGIN_URL has a view. It is only a warning, as something in front of Django may serve the path."""
    if (path := str(settings.LOGIN_URL).partition("?")[0]).startswith("/") and not is_valid_path(path):
        return [checks.Warning(f"No view is at {path}. Set LOGIN_URL to your sign-in page.", id="wiki.W008")]
    return []


def _faults() -> Iterator[tuple[int, str]]:
    yield from ((1, f"Add {name!r} to INSTALLED_APPS.") for name in APPS if not apps.is_installed(name))
    if apps.is_installed("recommender") and not apps.is_installed("recommender.contrib.wiki"):
        yield 1, "Add 'recommender.contrib.wiki' to INSTALLED_APPS, so that the wiki's items are recommended."
    yield from ((2, f"Add {name!r} to MIDDLEWARE.") for name in MIDDLEWARE if name not in settings.MIDDLEWARE)
    backends = [backend.engine for backend in engines.all() if isinstance(backend, DjangoTemplates)]
    for name in CONTEXT_PROCESSORS:
        if not any(name in engine.context_processors for engine in backends):
            yield 3, f"Add {name!r} to the context processors of a DjangoTemplates backend."
    if not getattr(settings, "WAYPOST_DATA", None):
        yield 4, "Set WAYPOST_DATA to a folder for members' files. It must not be served by the web server."
    if not settings.USE_TZ:
        yield 5, "Set USE_TZ = True."
    if settings.DATABASES["default"]["ENGINE"].endswith(("mysql", "oracle")):
        yield 6, "Use SQLite or PostgreSQL as the default database."
    try:
        reverse("wiki:home")
    except NoReverseMatch:
        yield 7, "Add path('wiki/', include('wiki.urls')) to your URLs, with any prefix and no namespace."
    for name in getattr(settings, "WAYPOST_RATES", {}).keys() - rates.LIMITS.keys():
        yield 9, f"WAYPOST_RATES names {name!r}, which is not one of {', '.join(rates.LIMITS)}."
    try:
        resolve_url(settings.LOGIN_URL)
    except NoReverseMatch:
        yield 8, "Set LOGIN_URL to your sign-in page."
