from collections import Counter
from datetime import datetime
from typing import Any

from jobrunner.runs import enqueue
from recommender.models import Impression, Unlogged

BATCH = 2000


def store(views: list[tuple[Any, str, int, datetime | None]], **kwargs: Any) -> int:
    """Keep the views that an importer found, but for those that an earlier run kept. Returns how many were new."""
    if not views:
        return 0
    unlogged = set(Unlogged.objects.values_list("user", flat=True))
    found = Counter((user, kind, str(item), at) for user, kind, item, at in views if user not in unlogged)
    earlier = Impression.objects.filter(imported=True).values_list("user", "item_type", "item_id", "date")
    new = found - Counter(earlier.iterator())
    Impression.objects.bulk_create(
        (
            Impression(user_id=user, item_type=kind, item_id=item, date=at, imported=True)
            for user, kind, item, at in new.elements()
        ),
        BATCH,
    )
    if new:
        enqueue("recommend")
    return new.total()
