from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki.credits import conf
from wiki.credits.models import Entry, Purchase, Wallet


@dataclass(frozen=True)
class Balance:
    bought: int  # Below zero where credits were spent before their payment was taken back.
    imported: int
    held: int

    @property
    def total(self) -> int:
        return self.bought + self.imported

    @property
    def redeemable(self) -> int:
        return max(0, self.bought - self.held)


def balance(wallet: Wallet) -> Balance:
    sums = wallet.entries.aggregate(paid=Sum("bought", default=0), given=Sum("imported", default=0))
    held = _on_hold(wallet).aggregate(held=Sum(F("credits") - F("taken_back"), default=0))["held"]
    return Balance(int(sums["paid"]), int(sums["given"]), held)


def held_until(wallet: Wallet) -> datetime | None:
    """When the last of its credits can be redeemed, if some cannot yet."""
    last = _on_hold(wallet).aggregate(last=Max("paid"))["last"]
    return last + conf.hold() if last else None


def _on_hold(wallet: Wallet) -> QuerySet[Purchase]:
    return wallet.purchases.filter(paid__gt=timezone.now() - conf.hold(), taken_back__lt=F("credits"))


@contextmanager
def locked(wallet_id: UUID) -> Iterator[Wallet]:
    with transaction.atomic():
        yield Wallet.objects.select_for_update().get(pk=wallet_id)


def spend(wallet: Wallet, credits: int, cause: str) -> None:
    """Imported credits go first, as only bought ones can be redeemed. The caller holds the wallet's lock."""
    now = balance(wallet)
    if credits > now.total:
        raise ValidationError(_("You have only %(count)s credits.") % {"count": max(0, now.total)})
    imported = min(credits, now.imported)
    wallet.entries.create(kind=Entry.Kind.AD, cause=cause, imported=-imported, bought=imported - credits)


def refund(wallet: Wallet, credits: int, cause: str) -> None:
    """Undo part of `spend`. No more comes back as bought credits than was taken from them."""
    bought = min(credits, -wallet.entries.get(kind=Entry.Kind.AD, cause=cause).bought)
    wallet.entries.create(kind=Entry.Kind.AD_REFUND, cause=cause, bought=bought, imported=credits - bought)


def import_balance(wallet: Wallet, credits: int, cause: str) -> None:
    if credits > 0:
        Entry.objects.get_or_create(
            kind=Entry.Kind.IMPORT, cause=cause, defaults={"wallet": wallet, "imported": credits}
        )
