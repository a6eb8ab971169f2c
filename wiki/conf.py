"""The settings that the wiki reads, with their defaults. A host project may set any of them."""

from pathlib import Path

from django.conf import settings


def data_folder() -> Path:
    return Path(settings.WAYPOST_DATA)


def public_url() -> str:
    return getattr(settings, "WAYPOST_URL", "")


def sends_mail() -> bool:
    return getattr(settings, "WAYPOST_SENDS_MAIL", True)


def max_upload_bytes() -> int:
    return getattr(settings, "WAYPOST_MAX_UPLOAD_BYTES", 16 * 1024**3)
