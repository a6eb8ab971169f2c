"""Keyword ads, by Yioop's rules: a minimum bid for each keyword and day, and a lottery weighted by bid."""

import random
from collections import Counter
from datetime import date, timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import F, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki.accounts.access import require_admin
from wiki.core.types import User
from wiki.credits import ledger
from wiki.credits.keywords import key_of, keys_in
from wiki.credits.models import Ad, Bid, Wallet

DURATIONS = (1, 7, 30, 90, 180)
MOST_KEYWORDS = 20
LONGEST_KEYWORD = 60

Slot = tuple[str, date]


def minimum_bids(keywords: list[str], days: int) -> dict[Slot, int]:
    """For each keyword and day from today: half of what is already bid, rounded up, and at least 1."""
    dates = [timezone.localdate() + timedelta(days=day) for day in range(days)]
    keys = [key_of(keyword) for keyword in keywords]
    bids = Bid.objects.filter(keyword__in=keys, day__in=dates, ad__in=Ad.objects.standing())
    taken = {
        (keyword, day): total for keyword, day, total in bids.values_list("keyword", "day").annotate(Sum("amount"))
    }
    return {(keyword, day): max(1, -(-taken.get((keyword, day), 0) // 2)) for day in dates for keyword in keys}


def spread(budget: int, weights: list[int]) -> list[int]:
    """Whole shares in proportion to the weights, that add up to exactly the budget."""
    total, so_far, given, shares = sum(weights), 0, 0, []
    for weight in weights:
        so_far += weight
        shares.append(budget * so_far // total - given)
        given += shares[-1]
    return shares


def place(user: User, *, key: UUID, keywords: list[str], days: int, budget: int, **words_and_link: str) -> Ad:
    with ledger.locked(Wallet.of(user).pk) as wallet:
        if not wallet.business:
            raise PermissionDenied
        if earlier := wallet.ads.filter(pk=key).first():
            return earlier
        minimums = minimum_bids(keywords, days)
        if budget < (least := sum(minimums.values())):
            raise ValidationError({"budget": _("The minimum bid is %(count)s credits.") % {"count": least}})
        last_day = max(day for _keyword, day in minimums)
        ad = Ad(pk=key, wallet=wallet, keywords=keywords, budget=budget, last_day=last_day, **words_and_link)
        ad.full_clean()
        ledger.spend(wallet, budget, str(key))
        ad.save(force_insert=True)
        shares = zip(minimums, spread(budget, list(minimums.values())), strict=True)
        Bid.objects.bulk_create(Bid(ad=ad, keyword=keyword, day=day, amount=share) for (keyword, day), share in shares)
        return ad


def pause(user: User, ad: Ad, *, on: bool) -> None:
    """Paused days are not refunded: they keep their place against other bids."""
    own = Wallet.of(user).ads.filter(pk=ad.pk).exclude(state=Ad.State.SUSPENDED)
    if not own.update(state=Ad.State.PAUSED if on else Ad.State.ACTIVE):
        raise PermissionDenied


def suspend(admin: User, ad: Ad) -> None:
    require_admin(admin)
    with ledger.locked(ad.wallet_id) as wallet:
        _end(wallet, ad)


def set_business(admin: User, person: User, *, on: bool) -> None:
    require_admin(admin)
    with ledger.locked(Wallet.of(person).pk) as wallet:
        wallet.business = on
        wallet.save(update_fields=["business"])
        if not on:
            end_all(wallet)


def end_all(wallet: Wallet) -> None:
    """End the ads of one who may no longer advertise."""
    with ledger.locked(wallet.pk):
        for ad in wallet.ads.filter(last_day__gte=timezone.localdate()):
            _end(wallet, ad)


def _end(wallet: Wallet, ad: Ad) -> None:
    """End an ad for good, and refund the days after today. The caller holds the wallet's lock."""
    if Ad.objects.filter(pk=ad.pk).exclude(state=Ad.State.SUSPENDED).update(state=Ad.State.SUSPENDED):
        unused = ad.bids.filter(day__gt=timezone.localdate()).aggregate(sum=Sum("amount", default=0))["sum"]
        if unused:
            ledger.refund(wallet, unused, str(ad.pk))


def draw(query: str) -> Ad | None:
    """A keyword equal to the whole query wins, or else the query's word with the most money on it today."""
    whole = key_of(query)
    running = Bid.objects.filter(day=timezone.localdate(), ad__state=Ad.State.ACTIVE, ad__in=Ad.objects.standing())
    bids = list(running.filter(keyword__in=[whole, *keys_in(query)]).select_related("ad").order_by("pk"))
    money: Counter[str] = Counter()
    for bid in bids:
        money[bid.keyword] += bid.amount
    if not money:
        return None
    keyword = whole if whole in money else money.most_common(1)[0][0]
    rivals = [bid for bid in bids if bid.keyword == keyword]
    return random.choices(rivals, [bid.amount for bid in rivals])[0].ad


def count(ad: Ad, what: str) -> None:
    Ad.objects.filter(pk=ad.pk).update(**{what: F(what) + 1})
