import uuid
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DatabaseError, transaction
from django.db.models import Sum
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobrunner.runs import Progress
from tests.credits.stripe_stand_in import signed
from tests.support import squeezed
from wiki import signals
from wiki.credits import ads, gateway, ledger, purchases, reconcile, redemptions
from wiki.credits.models import Ad, Bid, Entry, Wallet


def test_credits_are_off_without_keys(cast, as_):
    assert as_(cast.member).get("/credits/").status_code == 404


def test_only_a_verified_webhook_adds_credits(cast, as_, stripe, deliver):
    client, key = as_(cast.member), uuid.uuid4()
    for _ in range(2):
        assert client.post("/credits/buy/", {"credits": 2000, "key": key}).url == f"{stripe.url}/hosted"
    (session,) = stripe.sessions
    paid = stripe.pay(session)
    forged = client.post("/credits/webhook/", paid, "application/json", headers=signed(paid, "guess"))
    assert forged.status_code == 403 and "<h1>0 credits" in squeezed(client.get("/credits/", {"paid": key}).text)
    with pytest.raises(CommandError, match="the ledger has 0 cents, and Stripe has 2000"):
        call_command("reconcile")
    deliver(paid)
    assert "2,000 credits" in client.get("/credits/").text


def test_the_database_refuses_to_rewrite_the_ledger(wallet):
    for change in (lambda: Entry.objects.update(bought=9999), Entry.objects.all().delete):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            change()


def test_neither_held_nor_imported_credits_can_be_redeemed(cast, wallet, settings):
    for _ in range(2):
        signals.balance_imported.send(None, user=cast.member, credits=500, key="old site")
    assert (ledger.balance(wallet).total, ledger.balance(wallet).redeemable) == (1500, 1000)
    settings.WAYPOST_CREDIT_HOLD_DAYS = 120
    assert ledger.balance(wallet).redeemable == 0


def test_a_timed_out_transfer_is_paid_once_even_after_stripe_forgets_its_key(cast, wallet, stripe):
    redemptions.start_onboarding(cast.member, "http://localhost/")
    stripe.fault = "lose"
    assert redemptions.redeem(cast.member, 400, uuid.uuid4()).state == "pending"
    stripe.fault, stripe.by_key = None, {}
    redemptions.run(Progress())
    assert (wallet.redemptions.get().state, stripe.transferred, ledger.balance(wallet).total) == ("paid", 400, 600)


def test_an_answer_that_was_overtaken_is_not_applied(cast, wallet, stripe, deliver, monkeypatch):
    session, ask = stripe.sessions[0], gateway.payment_of

    def overtaken(asked):
        stale = ask(asked)
        monkeypatch.setattr(gateway, "payment_of", ask)
        deliver(stripe.refund(session, 300))
        return stale

    monkeypatch.setattr(gateway, "payment_of", overtaken)
    deliver(stripe.refund(session, 100))
    assert ledger.balance(wallet).total == 600


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["buy", "refund", "dispute", "win", "webhook", "import", "ad", "suspend", "redeem", "sweep"]),
        st.integers(100, 1500),
        st.sampled_from([None, None, "refuse", "drop", "lose"]),
    ),
    min_size=6,
    max_size=20,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(STEPS)
def test_money_is_never_made_or_lost(cast, stripe, deliver, steps):
    stripe.objects.clear()
    with transaction.atomic():
        user, webhooks, imported = cast.member, [], 0
        user.email = "member@example.org"
        wallet = Wallet.objects.create(user=user, business=True)
        redemptions.start_onboarding(user, "http://localhost/")
        for step, number, stripe.fault in [("buy", 0, None), ("webhook", 0, None), *steps]:
            session = stripe.sessions[number % len(stripe.sessions)] if stripe.sessions else None
            with suppress(ValidationError):
                match step:
                    case "buy":
                        purchases.start_checkout(user, 1000, uuid.uuid4(), "http://localhost/")
                        webhooks.append(stripe.pay(stripe.sessions[-1]))
                    case "refund":
                        webhooks.append(stripe.refund(session, number))
                    case "dispute" | "win":
                        webhooks.append(stripe.dispute(session, "won" if step == "win" else "needs_response"))
                    case "webhook":
                        deliver(webhooks[number % len(webhooks)])
                    case "import":
                        ledger.import_balance(wallet, number, str(imported := imported + number))
                    case "ad":
                        words = {"name": "Ad", "text": "Ad", "url": "http://localhost/"}
                        ads.place(user, key=uuid.uuid4(), keywords=["tea"], days=7, budget=number, **words)
                    case "suspend":
                        for ad in Ad.objects.all():
                            ads.suspend(cast.admin, ad)
                    case "redeem":
                        before, key = ledger.balance(wallet).redeemable, uuid.uuid4()
                        assert all(redemptions.redeem(user, number, key).credits <= before for _ in range(2))
                    case "sweep":
                        redemptions.run(Progress())
            assert 0 <= ledger.balance(wallet).imported <= imported
        stripe.fault = None
        for payload in reversed(webhooks):
            deliver(payload)
        redemptions.run(Progress())

        refunded = {row["payment_intent"]: row["amount_refunded"] for row in stripe.objects["/v1/charges"]}
        disputed = {row["payment_intent"] for row in stripe.objects["/v1/disputes"] if row["status"] != "won"}
        kept = sum(1000 - cents for intent, cents in refunded.items() if intent not in disputed)
        used = Bid.objects.exclude(ad__state="suspended", day__gt=min(ads.minimum_bids(["x"], 1))[1])
        spent = used.aggregate(sum=Sum("amount", default=0))["sum"]
        assert ledger.balance(wallet).total == kept + imported - spent - stripe.transferred
        assert ledger.balance(wallet).bought <= kept - stripe.transferred
        assert list(reconcile.differences()) == []
        transaction.set_rollback(True)
