"""Turning bought credits back into dollars, through Stripe Connect."""

import logging
from uuid import UUID

import stripe
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from wiki.accounts import rates
from wiki.accounts.addresses import address_of, address_on_account
from wiki.core.types import User
from wiki.credits import conf, gateway, ledger
from wiki.credits.models import Entry, Redemption, Wallet

log = logging.getLogger(__name__)

State = Redemption.State


def start_onboarding(user: User, return_url: str) -> str:
    """The address at which Stripe asks for the member's identity and bank or card."""
    rates.spend(user, "payment")
    wallet = Wallet.of(user)
    if not wallet.stripe_account:
        if not (email := address_of(user) or address_on_account(user)):
            raise ValidationError(_("Stripe needs an email address. Add one to your account first."))
        Wallet.objects.filter(pk=wallet.pk, stripe_account="").update(stripe_account=gateway.create_recipient(email))
        wallet.refresh_from_db()
    return gateway.onboarding_url(wallet.stripe_account, return_url)


def redeem(user: User, credits: int, key: UUID) -> Redemption:
    rates.spend(user, "payment")
    wallet = Wallet.of(user)
    if credits < conf.SMALLEST_REDEMPTION:
        raise ValidationError(_("Redeem at least %(count)s credits.") % {"count": conf.SMALLEST_REDEMPTION})
    if not (wallet.stripe_account and gateway.client().v1.accounts.retrieve(wallet.stripe_account).payouts_enabled):
        raise ValidationError(_("Finish setting up payouts with Stripe first."))
    return settle(_reserve(wallet, credits, key))


def _reserve(wallet: Wallet, credits: int, key: UUID) -> Redemption:
    with ledger.locked(wallet.pk):
        if earlier := Redemption.objects.filter(pk=key).first():
            if (earlier.wallet_id, earlier.credits) != (wallet.pk, credits):
                raise ValidationError(_("That form was already used. Please try again."))
            return earlier
        if credits > (most := ledger.balance(wallet).redeemable):
            raise ValidationError(_("You can redeem at most %(count)s credits now.") % {"count": most})
        wallet.entries.create(kind=Entry.Kind.REDEMPTION, cause=str(key), bought=-credits)
        return wallet.redemptions.create(pk=key, credits=credits)


def settle(redemption: Redemption) -> Redemption:
    """Find out, or bring about, the outcome. While that stays unknown, the redemption stays pending."""
    if redemption.state != State.PENDING:
        return redemption
    try:
        outcome = State.PAID if _transfer(redemption) else State.REFUSED
    except stripe.StripeError as error:
        log.warning("%s stays pending: %s", redemption, type(error).__name__)
        return redemption
    with ledger.locked(redemption.wallet_id) as wallet:
        settled_here = Redemption.objects.filter(pk=redemption.pk, state=State.PENDING).update(state=outcome)
        if settled_here and outcome == State.REFUSED:
            wallet.entries.create(kind=Entry.Kind.RETURN, cause=str(redemption.pk), bought=redemption.credits)
    redemption.refresh_from_db()
    return redemption


def _transfer(redemption: Redemption) -> bool:
    """Stripe forgets an idempotency key after a day, so an earlier attempt is first looked for by its group."""
    if gateway.transfers_for(redemption.pk):
        return True
    try:
        gateway.client().v1.transfers.create(
            {
                "amount": redemption.credits,
                "currency": gateway.CURRENCY,
                "destination": redemption.wallet.stripe_account,
                "transfer_group": str(redemption.pk),
            },
            {"idempotency_key": f"redemption-{redemption.pk}"},
        )
    except stripe.InvalidRequestError as error:
        log.warning("Stripe refused %s: %s", redemption, error.user_message)
        return bool(gateway.transfers_for(redemption.pk))
    return True


def run(progress: Progress) -> None:
    for redemption in Redemption.objects.filter(state=State.PENDING).select_related("wallet"):
        progress.counts[settle(redemption).state] += 1
