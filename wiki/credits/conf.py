from datetime import timedelta

from django.conf import settings

BUNDLES = (1000, 2000, 5000, 10_000)
SMALLEST_REDEMPTION = 100


def setting(name: str) -> str:
    return getattr(settings, name, "")


def is_on() -> bool:
    return bool(setting("STRIPE_SECRET_KEY") and setting("STRIPE_WEBHOOK_SECRET"))


def hold() -> timedelta:
    """How long bought credits cannot be redeemed. Most card disputes must be raised within 120 days."""
    return timedelta(days=getattr(settings, "WAYPOST_CREDIT_HOLD_DAYS", 120))
