import pytest
import requests

from tests.credits.stripe_stand_in import signed
from tests.support import eventually
from tests.support.live import LiveSite


@pytest.mark.browser
def test_a_business_buys_advertises_and_redeems(stripe, browser, tmp_path):
    with LiveSite(tmp_path, WAYPOST_CREDIT_HOLD_DAYS="0", **stripe.settings) as site:
        site.add_user("grocer", admin=True)
        browser.sign_in(site, "grocer")
        browser.open(f"{site.url}/admin/credits/")
        browser.fill(person="grocer")
        browser.follow("Give the role")

        browser.open(f"{site.url}/credits/")
        browser.follow("1,000 for $10")
        browser.open(f"{site.url}/credits/?paid={stripe.sessions[0]['client_reference_id']}")
        paid = stripe.pay(stripe.sessions[0])
        requests.post(f"{site.url}/credits/webhook/", paid, headers=signed(paid))
        eventually(lambda: "1,000 credits" in browser.text)
        eventually(lambda: "+1000" in browser.text and "turn 1,000 credits" in browser.text)

        browser.follow("Your ads")
        browser.fill(name="Good <tea>", text="By the pot", url=f"{stripe.url}/shop", keywords="tea, pots", days="7")
        browser.follow("Place the ad")
        assert "The minimum bid is 14 credits" in browser.text
        browser.fill(budget="100")
        browser.follow("Place the ad")
        browser.open(f"{site.url}/search/?q=tea")
        assert "Advertisement" in browser.text
        browser.audit()
        browser.follow("Good <tea>")
        browser.open(f"{site.url}/credits/ads/")
        assert "Showings: 1 · Clicks: 1" in browser.text
        browser.audit()

        browser.open(f"{site.url}/credits/")
        browser.follow("Set up payouts with Stripe")
        browser.open(f"{site.url}/credits/")
        browser.find("#id_credits").send_keys("900")
        browser.follow("Redeem")
        assert "on its way" in browser.text and stripe.transferred == 900
        browser.audit()
