"""What becomes of a member's money when they delete their account."""

import uuid
from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError

from wiki.credits import ledger, purchases, reconcile
from wiki.credits.models import Entry
from wiki.home.departures import delete_account


def test_a_payment_that_comes_after_deletion_is_refunded_once(cast, stripe, deliver):
    purchases.start_checkout(cast.member, 1000, uuid.uuid4(), "http://localhost/")
    delete_account(cast.member, erase_posts=False)
    paid = stripe.pay(stripe.sessions[0])
    for webhook in (paid, stripe.refund(stripe.sessions[0], 0), paid):
        deliver(webhook)
    assert len(stripe.objects["/v1/refunds"]) == 1 and stripe.objects["/v1/charges"][0]["amount_refunded"] == 1000
    assert not Entry.objects.exists() and list(reconcile.differences()) == []


def test_a_payment_that_was_spent_before_deletion_is_not_refunded(cast, wallet, stripe, deliver):
    ledger.spend(wallet, 1000, "ad")
    delete_account(cast.member, erase_posts=False)
    deliver(stripe.dispute(stripe.sessions[0], "won"))
    assert not stripe.objects["/v1/refunds"]


def test_the_refusal_says_when_held_credits_can_be_redeemed(cast, wallet, settings):
    settings.WAYPOST_CREDIT_HOLD_DAYS = 120
    wallet.purchases.update(paid=datetime(2999, 1, 1, 12, tzinfo=UTC))
    with pytest.raises(ValidationError, match="held until May 1, 2999"):
        delete_account(cast.member, erase_posts=False)
