from typing import Any

from django.core.management.base import BaseCommand, CommandError

from wiki.credits import conf


class Command(BaseCommand):
    help = "Compare the credit ledger with Stripe. Fails if they differ."

    def handle(self, *args: Any, **options: Any) -> None:
        import stripe

        from wiki.credits.reconcile import differences

        if not conf.is_on():
            raise CommandError("Credits are off: set STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET.")
        try:
            found = list(differences())
        except stripe.StripeError as error:
            raise CommandError(f"Stripe could not be asked: {error.user_message}") from error
        if found:
            raise CommandError("\n".join(found))
        self.stdout.write("The ledger and Stripe agree.")
