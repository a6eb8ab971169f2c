from typing import Any

import django
import environ

TIMEOUT = 20
OPTIONS = {
    "django.core.mail.backends.filebased.EmailBackend": {"file_path": "EMAIL_FILE_PATH"},
    "django.core.mail.backends.smtp.EmailBackend": {
        "host": "EMAIL_HOST",
        "port": "EMAIL_PORT",
        "username": "EMAIL_HOST_USER",
        "password": "EMAIL_HOST_PASSWORD",
        "use_tls": "EMAIL_USE_TLS",
        "use_ssl": "EMAIL_USE_SSL",
        "timeout": "EMAIL_TIMEOUT",
    },
}


def mail_settings(url: str) -> dict[str, Any]:
    """Django 6.1 replaces the `EMAIL_*` settings, which django-environ gives, with `MAILERS`."""
    given = environ.Env.email_url_config(url) | {"EMAIL_TIMEOUT": TIMEOUT}
    if django.VERSION < (6, 1):
        return given
    backend = given["EMAIL_BACKEND"]
    options = {option: given.get(setting) for option, setting in OPTIONS.get(backend, {}).items()}
    return {"MAILERS": {"default": {"BACKEND": backend, "OPTIONS": options}}}
