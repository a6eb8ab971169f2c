from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.accounts.access import admin_required
from wiki.core.http import errors_to, form_for, is_view, paged
from wiki.core.types import SignedInRequest
from wiki.credits import ads, conf, ledger
from wiki.credits.forms import AdForm
from wiki.credits.models import Ad, Wallet
from wiki.groups.forms import PersonForm


@login_required
def own(request: SignedInRequest) -> HttpResponse:
    wallet, form = Wallet.of(request.user), form_for(request, AdForm)
    if not wallet.business:
        raise PermissionDenied
    if form.is_valid():
        with errors_to(form):
            if wallet.ads.filter(pk=form.cleaned_data["key"]).exists():
                messages.info(request, _("You have already placed this ad, and were not charged again."))
            else:
                ads.place(request.user, **form.cleaned_data)
                messages.success(request, _("Your ad is running."))
            return redirect("wiki_credits:ads")
    context = {"form": form, "ads": paged(request, wallet.ads.order_by("-created")), "balance": ledger.balance(wallet)}
    return render(request, "wiki_credits/ads.html", context)


@require_POST
@login_required
def pause(request: SignedInRequest, pk: UUID) -> HttpResponse:
    ads.pause(request.user, get_object_or_404(Ad, pk=pk), on="on" in request.POST)
    return redirect("wiki_credits:ads")


def click(request: HttpRequest, pk: UUID) -> HttpResponse:
    ad = get_object_or_404(Ad.objects.standing(), pk=pk)
    if is_view(request):
        ads.count(ad, "clicks")
    return redirect(ad.url)


@admin_required
def admin(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, PersonForm)
    if form.is_valid():
        ads.set_business(request.user, form.cleaned_data["person"], on="grant" in request.POST)
        return redirect("wiki_credits:admin")
    context = {
        "on": conf.is_on(),
        "form": form,
        "businesses": Wallet.objects.filter(business=True).exclude(user=None).select_related("user"),
        "ads": paged(request, Ad.objects.select_related("wallet__user").order_by("-created")),
    }
    return render(request, "wiki_credits/admin.html", context)


@require_POST
@admin_required
def suspend(request: SignedInRequest, pk: UUID) -> HttpResponse:
    ads.suspend(request.user, get_object_or_404(Ad, pk=pk))
    return redirect("wiki_credits:admin")
