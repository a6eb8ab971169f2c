"""The Stripe client, and the questions that more than one module asks it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import stripe

from wiki.credits import conf

TIMEOUT_SECONDS = 15
CURRENCY = "usd"
DISPUTES_OVER = ("won", "warning_closed", "prevented")

stripe.enable_telemetry = False


def client() -> stripe.StripeClient:
    return stripe.StripeClient(
        conf.setting("STRIPE_SECRET_KEY"),
        base_addresses={"api": conf.setting("STRIPE_API_BASE") or stripe.DEFAULT_API_BASE},
        http_client=stripe.RequestsClient(timeout=TIMEOUT_SECONDS),
        max_network_retries=0,
    )


@dataclass(frozen=True)
class Payment:
    paid: int
    taken_back: int


def purchase_id_of(session: stripe.checkout.Session) -> UUID | None:
    """Return the session's purchase id, or None for a session of something else on the same Stripe account."""
    try:
        return UUID(session.client_reference_id or "")
    except ValueError:
        return None


def payment_of(session: stripe.checkout.Session) -> Payment:
    """What was paid in a Checkout session, and how much of that is refunded or in dispute right now."""
    if session.payment_status != "paid":
        return Payment(0, 0)
    api, intent, paid = client().v1, str(session.payment_intent), session.amount_total or 0
    refunded = sum(charge.amount_refunded for charge in api.charges.list({"payment_intent": intent}).auto_paging_iter())
    disputes = api.disputes.list({"payment_intent": intent}).auto_paging_iter()
    return Payment(paid, min(paid, refunded + sum(d.amount for d in disputes if d.status not in DISPUTES_OVER)))


def transfers_for(redemption_id: UUID) -> list[stripe.Transfer]:
    return client().v1.transfers.list({"transfer_group": str(redemption_id)}).data


def create_checkout(key: UUID, credits: int, return_url: str) -> stripe.checkout.Session:
    product: Any = {"currency": CURRENCY, "unit_amount": credits, "product_data": {"name": f"{credits:,} credits"}}
    return client().v1.checkout.sessions.create(
        {
            "mode": "payment",
            "client_reference_id": str(key),
            "line_items": [{"quantity": 1, "price_data": product}],
            # New accounts have this on. It would make Stripe the seller, who adds tax and wants a tax code.
            "managed_payments": {"enabled": False},
            "success_url": f"{return_url}?paid={key}",
            "cancel_url": return_url,
        },
        {"idempotency_key": f"purchase-{key}"},
    )


def create_recipient(email: str) -> str:
    """Make a connected account in the operator's own country, and return its id. New platforms must use version 2.

    There is no fixed idempotency key, which would repeat a failure for a day. A spare, empty account does no harm.
    """
    api = client()
    account = api.v2.core.accounts.create(
        {
            "contact_email": email,
            "dashboard": "express",
            "identity": {"country": str(api.v1.accounts.retrieve_current().country).lower()},
            "defaults": {"responsibilities": {"fees_collector": "application", "losses_collector": "application"}},
            "configuration": {
                "recipient": {"capabilities": {"stripe_balance": {"stripe_transfers": {"requested": True}}}}
            },
        }
    )
    return account.id


def onboarding_url(account: str, return_url: str) -> str:
    link = client().v1.account_links.create(
        {"account": account, "type": "account_onboarding", "refresh_url": return_url, "return_url": return_url}
    )
    return link.url
