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


def group_quota_bytes() -> int:
    return getattr(settings, "WAYPOST_GROUP_QUOTA_BYTES", 100 * 1024**3)


def conversion_cache_bytes() -> int:
    return getattr(settings, "WAYPOST_CONVERSION_CACHE_BYTES", 4 * 1024**3)


def mount_roots() -> list[Path]:
    return [Path(root) for root in getattr(settings, "WAYPOST_MOUNT_ROOTS", [])]


def accel_prefix() -> str:
    """The internal nginx location that serves files by their full path. Empty if there is none."""
    return getattr(settings, "WAYPOST_ACCEL_PREFIX", "").rstrip("/")
