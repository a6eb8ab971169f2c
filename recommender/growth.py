"""Whether a model can still be caught up with its site, or must be built again."""

from recommender import sources
from recommender.models import Change, Impression
from recommender.registry import kinds
from recommender.snapshot import Snapshot, latest

SMALL_SITE = 50_000  # Items and impressions. A rebuild of this size takes seconds.
GROWTH = 0.2  # The share by which a site may grow between rebuilds.
MOST_FOLDED_IN = 20_000


def is_worth_catching_up(snapshot: Snapshot) -> bool:
    return _size(snapshot) > SMALL_SITE and not is_outgrown(snapshot) and not _has_unnoticed_items(snapshot)


def is_outgrown(snapshot: Snapshot) -> bool:
    """Whether so much has come since the rebuild that folding it in would be slow, or miss much of its meaning."""
    changes = Change.objects.filter(pk__gt=snapshot.last_change).exclude(kind="")
    if any(sources.on_offer(kinds[name]).exists() for name in kinds.keys() - snapshot.sites.keys()):
        return True
    items = sum(len(site.items) for site in snapshot.sites.values())
    folded_in = snapshot.folded_in + changes.values("kind", "key").distinct().count()
    impressions = latest(Impression) - snapshot.last_impression
    return folded_in > min(MOST_FOLDED_IN, GROWTH * items) or impressions > SMALL_SITE + GROWTH * _size(snapshot)


def _size(snapshot: Snapshot) -> int:
    return sum(len(site.items) + len(site.log) for name, site in snapshot.sites.items() if not kinds[name].is_scope)


def _has_unnoticed_items(snapshot: Snapshot) -> bool:
    """Rows made in bulk send no signal."""
    saved = Change.objects.filter(pk__gt=snapshot.last_change)
    return any(
        sources.on_offer(kinds[name]).count()
        > len(site.items) + saved.filter(kind=name).values("key").distinct().count()
        for name, site in snapshot.sites.items()
    )
