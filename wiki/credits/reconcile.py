from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from wiki.credits import gateway
from wiki.credits.models import Entry, Purchase, Redemption

Kind = Entry.Kind


def differences() -> Iterator[str]:
    """Each purchase and redemption for which the ledger and Stripe name different sums. Nothing is changed."""
    api = gateway.client().v1
    purchases = set(Purchase.objects.values_list("pk", flat=True))
    received: Counter[str] = Counter()
    for session in api.checkout.sessions.list({"limit": 100}).auto_paging_iter():
        if (purchase := gateway.purchase_id_of(session)) in purchases:
            payment = gateway.payment_of(session)
            received[str(purchase)] += payment.paid - payment.taken_back
    yield from _compare("Purchase", _ledger_sums(Kind.PURCHASE, Kind.REVERSAL), received)

    redemptions = {str(pk) for pk in Redemption.objects.values_list("pk", flat=True)}
    sent: Counter[str] = Counter()
    for transfer in api.transfers.list({"limit": 100}).auto_paging_iter():
        if transfer.transfer_group in redemptions:
            sent[transfer.transfer_group] -= transfer.amount - transfer.amount_reversed
    yield from _compare("Redemption", _ledger_sums(Kind.REDEMPTION, Kind.RETURN), sent)


def _ledger_sums(*kinds: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for cause, total in Entry.objects.filter(kind__in=kinds).values_list("cause").annotate(Sum("bought")):
        sums[cause.partition("/")[0]] += int(total)
    return sums


def _compare(name: str, ours: Counter[str], theirs: Counter[str]) -> Iterator[str]:
    for key in sorted(ours.keys() | theirs.keys()):
        if ours[key] != theirs[key]:
            yield f"{name} {key}: the ledger has {ours[key]} cents, and Stripe has {theirs[key]}."
