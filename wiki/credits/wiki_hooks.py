from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register
from wiki import hooks, signals
from wiki.accounts import rates
from wiki.core.types import User
from wiki.credits import ads, conf, ledger
from wiki.credits.models import Ad, Entry, Redemption, Wallet

rates.LIMITS["payment"] = 60
hooks.add_urls("wiki.credits.urls")
hooks.add_link("admin", "wiki_credits:admin", _("Credits and ads"))
hooks.hide_until_used("wiki_credits:admin", lambda: conf.is_on() or Entry.objects.exists())
if conf.is_on():
    hooks.add_link("account", "wiki_credits:wallet", _("Credits"))
    hooks.fill_slot("search_aside", "wiki_credits/ad.html")
    register(Job("redemptions", _("Pending redemptions"), "wiki.credits.redemptions.run", timedelta(minutes=5)))


def personal_data(user: User) -> dict[str, Iterable[Any]]:
    return {
        "credits": Entry.objects.filter(wallet__user=user).values("kind", "bought", "imported", "created"),
        "ads": Ad.objects.filter(wallet__user=user).values("name", "text", "url", "keywords", "budget", "created"),
    }


@receiver(signals.balance_imported, dispatch_uid="credits.import")
def import_balance(user: User, credits: int, key: str, **kwargs: Any) -> None:
    ledger.import_balance(Wallet.of(user), credits, key)


@receiver(post_save, sender=settings.AUTH_USER_MODEL, dispatch_uid="credits.end_ads")
def end_ads_of_the_suspended(instance: User, **kwargs: Any) -> None:
    if not instance.is_active and (wallet := Wallet.objects.filter(user=instance).first()):
        ads.end_all(wallet)


@receiver(signals.account_deleting, dispatch_uid="credits.keep_money")
def keep_money(user: User, **kwargs: Any) -> None:
    """The wallet is parted from its member at once, so no money enters it while the rest is being deleted."""
    if wallet := Wallet.objects.select_for_update().filter(user=user).first():
        if conf.is_on():
            _require_settled(wallet)
        wallet.user = None
        wallet.save(update_fields=["user"])


def _require_settled(wallet: Wallet) -> None:
    if wallet.redemptions.filter(state=Redemption.State.PENDING).exists():
        raise ValidationError(_("Stripe has not confirmed your last redemption yet. Try again once it has."))
    if ledger.balance(wallet).bought < conf.SMALLEST_REDEMPTION:
        return
    if until := ledger.held_until(wallet):
        raise ValidationError(
            _("You still have credits that you paid for. Redeem them first; the last of them are held until %(day)s."),
            params={"day": date_format(timezone.localtime(until), "DATETIME_FORMAT")},
        )
    raise ValidationError(_("You still have credits that you paid for. Redeem them first."))


hooks.personal_data.append(personal_data)
