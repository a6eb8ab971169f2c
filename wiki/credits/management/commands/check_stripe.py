import uuid
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from wiki.credits import conf

RETURN_URL = "https://example.org/credits/"


class Command(BaseCommand):
    help = "Check that Stripe, in test mode, accepts what Waypost sends. It leaves a test checkout and account there."

    def handle(self, *args: Any, **options: Any) -> None:
        import stripe

        from wiki.credits import gateway

        if not (key := conf.setting("STRIPE_SECRET_KEY")):
            self.stdout.write("Stripe was not checked, because STRIPE_SECRET_KEY is not set.")
            return
        if "_test_" not in key:
            raise CommandError("STRIPE_SECRET_KEY must be a test mode key, such as sk_test_…")
        checks = {
            "Checkout": lambda: gateway.create_checkout(uuid.uuid4(), conf.BUNDLES[0], RETURN_URL),
            "Connect": lambda: gateway.onboarding_url(gateway.create_recipient("check@example.org"), RETURN_URL),
            "Payout schedule": _require_manual_payouts,
        }
        faults = []
        for name, check in checks.items():
            try:
                check()
            except (stripe.StripeError, CommandError) as error:
                faults.append(f"{name}: {error}")
            else:
                self.stdout.write(f"{name}: as expected")
        if faults:
            raise CommandError("\n".join(faults))


def _require_manual_payouts() -> None:
    from wiki.credits import gateway

    account: Any = gateway.client().v1.accounts.retrieve_current()
    if account.settings.payouts.schedule.interval != "manual":
        raise CommandError("Automatic payouts empty the balance that redemptions are paid from. Make them manual.")
