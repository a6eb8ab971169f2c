"""The settings that the recommender reads, with their defaults."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings


def model_folder() -> Path:
    return Path(settings.WAYPOST_DATA, "recommender")


def history_lifetime() -> timedelta:
    return timedelta(days=getattr(settings, "RECOMMENDER_HISTORY_DAYS", 365))


def method() -> str:
    return getattr(settings, "RECOMMENDER_METHOD", "blend")
