"""Real web processes racing each other, and a real crash, on both databases."""

import random
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.credits.stripe_stand_in import signed
from tests.support import squeezed
from tests.support.live import LiveSite

CRASH = """
    import os, uuid
    from wiki.credits import redemptions
    transfer = redemptions._transfer
    redemptions._transfer = lambda redemption: ({after} and transfer(redemption), os._exit(0))
    redemptions.redeem(User.objects.get(), 100, uuid.uuid4())
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_races_and_crashes_make_and_lose_nothing(request, stripe, tmp_path, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ""
    with LiveSite(tmp_path, DATABASE_URL=url, WAYPOST_CREDIT_HOLD_DAYS="0", **stripe.settings) as site:
        site.add_user("buyer", admin=True)
        session = site.session("buyer")

        def post(path, form=None):
            options = {"cookies": session.cookies, "headers": session.headers, "allow_redirects": False}
            return lambda: requests.post(f"{site.url}{path}", form, **options)

        def webhook(payload):
            return lambda: requests.post(f"{site.url}/credits/webhook/", payload, headers=signed(payload))

        def at_once(calls):
            random.Random(0).shuffle(calls)
            with ThreadPoolExecutor(8) as pool:
                assert max(pool.map(lambda call: call().status_code, calls)) < 400

        at_once([post("/admin/credits/", {"person": "buyer", "grant": ""}), post("/credits/connect/")] * 2)
        at_once([post("/credits/buy/", {"credits": 1000, "key": uuid.uuid4()}) for _ in range(3)] * 3)
        events = [*map(stripe.pay, stripe.sessions), stripe.refund(stripe.sessions[0], 300)]
        at_once([webhook(payload) for payload in events] * 4)
        for after in (False, True):
            site.shell(CRASH.format(after=after))

        # 2,500 credits are left, so exactly five of these twelve can succeed.
        ad = {"name": "Tea", "text": "Tea", "url": "http://localhost/", "days": 1, "budget": 500}
        spending = [post("/credits/ads/", ad | {"keywords": n, "key": uuid.uuid4()}) for n in range(6)]
        at_once((spending + [post("/credits/", {"credits": 500, "key": uuid.uuid4()}) for _ in range(6)]) * 2)
        site.shell("from jobrunner.runs import Progress; from wiki.credits.redemptions import run; run(Progress())")

        assert "<h1>0 credits" in squeezed(session.get(f"{site.url}/credits/").text)
        assert stripe.transferred + 500 * int(site.shell("print(Ad.objects.count())")) == 2700
        assert "agree" in site.manage("reconcile")
