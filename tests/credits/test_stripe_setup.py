import uuid

import pytest
from django.core.management import CommandError, call_command

from wiki.credits import ledger, purchases, reconcile


@pytest.mark.parametrize("paid", [{"amount_total": 1090}, {"currency": "eur"}])
def test_a_payment_of_another_total_is_refunded_once_and_logged(cast, wallet, stripe, deliver, caplog, paid):
    purchases.start_checkout(cast.member, 1000, uuid.uuid4(), "http://localhost/")
    stripe.sessions[1].update(paid)
    webhook = stripe.pay(stripe.sessions[1])
    deliver(webhook)
    deliver(webhook)
    assert len(stripe.objects["/v1/refunds"]) == 1 and "not the price" in caplog.text
    assert ledger.balance(wallet).total == 1000 and list(reconcile.differences()) == []


def test_setting_up_payouts_works_as_soon_as_the_operator_has_enabled_connect(cast, as_, wallet, stripe):
    stripe.fault = "no connect"
    assert as_(cast.member).post("/credits/connect/").url == "/credits/"
    stripe.fault = None
    assert as_(cast.member).post("/credits/connect/").url == f"{stripe.url}/hosted"


def test_the_operators_check_names_each_fault_and_refuses_a_live_key(stripe, settings, capsys):
    call_command("check_stripe")
    assert capsys.readouterr().out.count("as expected") == 3
    stripe.fault, stripe.payouts = "no connect", "daily"
    with pytest.raises(CommandError, match=r"signed up for Connect.\nPayout schedule"):
        call_command("check_stripe")
    settings.STRIPE_SECRET_KEY = "sk_live_x"
    with pytest.raises(CommandError, match="test mode"):
        call_command("check_stripe")
