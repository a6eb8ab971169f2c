"""The wallet's pages. This module imports Stripe's package, so it is loaded only when credits are on."""

import logging
import uuid
from collections.abc import Callable

import stripe
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from wiki.core.http import absolute_url, errors_to, form_for, paged
from wiki.core.types import SignedInRequest
from wiki.credits import conf, ledger, purchases, redemptions
from wiki.credits.forms import BuyForm, RedeemForm
from wiki.credits.models import Redemption, Wallet

log = logging.getLogger(__name__)

NO_ANSWER = gettext_lazy("Stripe did not answer as expected. Nothing has changed; please try again.")
OUTCOMES = {
    Redemption.State.PAID: (messages.SUCCESS, gettext_lazy("The money is on its way.")),
    Redemption.State.PENDING: (messages.WARNING, gettext_lazy("Stripe has not confirmed yet. We will keep asking.")),
    Redemption.State.REFUSED: (messages.ERROR, gettext_lazy("Stripe refused the transfer. Your credits are back.")),
}


@login_required
def wallet(request: SignedInRequest) -> HttpResponse:
    own, form = Wallet.of(request.user), form_for(request, RedeemForm)
    if form.is_valid():
        try:
            with errors_to(form):
                redemption = redemptions.redeem(request.user, **form.cleaned_data)
                messages.add_message(request, *OUTCOMES[Redemption.State(redemption.state)])
                return redirect("wiki_credits:wallet")
        except stripe.StripeError:
            form.add_error(None, str(NO_ANSWER))
    unpaid = {str(pk) for pk in own.purchases.filter(paid=None).values_list("pk", flat=True)}
    context = {
        "wallet": own,
        "balance": ledger.balance(own),
        "hold_days": conf.hold().days,
        "bundles": [(size, size // 100, uuid.uuid4()) for size in conf.BUNDLES],
        "awaiting_payment": request.GET.get("paid") in unpaid,
        "pending": own.redemptions.filter(state=Redemption.State.PENDING),
        "entries": paged(request, own.entries.order_by("-pk")),
        "form": form,
    }
    return render(request, "wiki_credits/wallet.html", context)


@require_POST
@login_required
def buy(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, BuyForm)
    if not form.is_valid():
        raise BadRequest
    return _to_stripe(
        request, lambda back: purchases.start_checkout(request.user, **form.cleaned_data, return_url=back)
    )


@require_POST
@login_required
def connect(request: SignedInRequest) -> HttpResponse:
    return _to_stripe(request, lambda back: redemptions.start_onboarding(request.user, back))


def _to_stripe(request: HttpRequest, address: Callable[[str], str]) -> HttpResponse:
    try:
        return redirect(address(absolute_url(reverse("wiki_credits:wallet"), request)))
    except ValidationError as error:
        messages.error(request, error.message)
    except stripe.StripeError as error:
        log.warning("Stripe failed: %s", error.user_message)
        messages.error(request, NO_ANSWER)
    return redirect("wiki_credits:wallet")


@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    signature = request.headers.get("Stripe-Signature", "")
    try:
        event = stripe.Webhook.construct_event(request.body, signature, conf.setting("STRIPE_WEBHOOK_SECRET"))
    except (ValueError, stripe.SignatureVerificationError):
        return HttpResponse(_("The signature does not match."), status=403)
    try:
        purchases.handle(event)
    except stripe.StripeError as error:
        log.warning("Could not follow %s: %s", event.id, error.user_message)
        return HttpResponse(status=503)  # Stripe sends it again.
    return HttpResponse(status=204)
