import uuid

import pytest
from django.test import Client

from tests.credits.stripe_stand_in import StripeStandIn, signed
from wiki.credits import purchases
from wiki.credits.models import Wallet


@pytest.fixture
def stripe(settings):
    with StripeStandIn() as server:
        for name, value in server.settings.items():
            setattr(settings, name, value)
        settings.WAYPOST_CREDIT_HOLD_DAYS = 0
        yield server
        server.shutdown()


@pytest.fixture
def deliver():
    def deliver(payload):
        client = Client(enforce_csrf_checks=True)
        assert client.post("/credits/webhook/", payload, "application/json", headers=signed(payload)).status_code == 204

    return deliver


@pytest.fixture
def wallet(cast, stripe, deliver):
    """The member's: a business, with 1,000 bought credits."""
    cast.member.email = "member@example.org"
    cast.member.save()
    purchases.start_checkout(cast.member, 1000, uuid.uuid4(), "http://localhost/")
    deliver(stripe.pay(stripe.sessions[0]))
    Wallet.objects.update(business=True)
    return Wallet.of(cast.member)
