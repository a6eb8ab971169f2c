"""Buying credits. A webhook only says which purchase to look at; what counts is Stripe's state when we ask."""

import logging
from uuid import UUID

import stripe
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.core.types import User
from wiki.credits import conf, gateway, ledger
from wiki.credits.models import Entry, Purchase, Wallet

log = logging.getLogger(__name__)


def start_checkout(user: User, credits: int, key: UUID, return_url: str) -> str:
    """The address of Stripe's payment page."""
    rates.spend(user, "payment")
    wallet = Wallet.of(user)
    if credits not in conf.BUNDLES:
        raise ValidationError(_("Choose one of the bundles."))
    purchase, _created = Purchase.objects.get_or_create(pk=key, defaults={"wallet": wallet, "credits": credits})
    if (purchase.wallet_id, purchase.credits) != (wallet.pk, credits) or purchase.paid:
        raise ValidationError(_("That form was already used. Please try again."))
    return str(gateway.create_checkout(key, credits, return_url).url)


def handle(event: stripe.Event) -> None:
    """Safe to call for any verified event, any number of times, in any order."""
    subject, sessions = event.data.object, gateway.client().v1.checkout.sessions
    if event.type.startswith("checkout.session."):
        _follow(subject["id"], gateway.purchase_id_of(subject))  # type: ignore[arg-type]
    elif event.type.startswith(("charge.", "refund.")) and (intent := getattr(subject, "payment_intent", None)):
        for session in sessions.list({"payment_intent": intent}).data:
            _follow(session.id, gateway.purchase_id_of(session))


def _follow(session_id: str, purchase_id: UUID | None) -> None:
    """Stripe is asked outside the lock. If another answer was applied meanwhile, ours may be older: ask again."""
    api = gateway.client().v1
    while purchase := Purchase.objects.filter(pk=purchase_id).first() if purchase_id else None:
        session = api.checkout.sessions.retrieve(session_id)
        payment = gateway.payment_of(session)
        if not payment.paid:
            return
        if (payment.paid, session.currency) != (purchase.credits, gateway.CURRENCY):
            _send_back(session, payment, f"it is not the price of {purchase.credits} credits")
            return
        if _is_orphaned(purchase, purchase.wallet):
            _send_back(session, payment, "its buyer's account is deleted")
            return
        if _apply(purchase, payment):
            return


def _send_back(session: stripe.checkout.Session, payment: gateway.Payment, reason: str) -> None:
    """Refund a payment that buys nothing. Stripe refunds no payment twice, so this needs no idempotency key."""
    if payment.taken_back < payment.paid:
        log.warning("Refunding %s hundredths of %s in %s, as %s", payment.paid, session.currency, session.id, reason)
        gateway.client().v1.refunds.create({"payment_intent": str(session.payment_intent)})


def _is_orphaned(purchase: Purchase, wallet: Wallet) -> bool:
    """Its buyer's account was deleted before the money came, so the money goes back and never enters the ledger."""
    return not purchase.paid and wallet.user_id is None


def _apply(purchase: Purchase, payment: gateway.Payment) -> bool:
    with ledger.locked(purchase.wallet_id) as wallet:
        if _is_orphaned(purchase, wallet):
            return False
        unchanged = Purchase.objects.filter(pk=purchase.pk, version=purchase.version)
        paid = purchase.paid or timezone.now()
        if not unchanged.update(version=purchase.version + 1, paid=paid, taken_back=payment.taken_back):
            return False
        if not purchase.paid:
            wallet.entries.create(kind=Entry.Kind.PURCHASE, cause=str(purchase.pk), bought=purchase.credits)
        if change := purchase.taken_back - payment.taken_back:
            wallet.entries.create(kind=Entry.Kind.REVERSAL, cause=f"{purchase.pk}/{purchase.version}", bought=change)
        return True
