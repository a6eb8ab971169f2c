"""The Stripe client, and the questions that more than one module asks it."""

from dataclasses import dataclass
from uuid import UUID

import stripe

from wiki.credits import conf

TIMEOUT_SECONDS = 15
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
    if session.payment_status != "paid" or session.currency != "usd":
        return Payment(0, 0)
    api, intent, paid = client().v1, str(session.payment_intent), session.amount_total or 0
    refunded = sum(charge.amount_refunded for charge in api.charges.list({"payment_intent": intent}).auto_paging_iter())
    disputes = api.disputes.list({"payment_intent": intent}).auto_paging_iter()
    return Payment(paid, min(paid, refunded + sum(d.amount for d in disputes if d.status not in DISPUTES_OVER)))


def transfers_for(redemption_id: UUID) -> list[stripe.Transfer]:
    return client().v1.transfers.list({"transfer_group": str(redemption_id)}).data
