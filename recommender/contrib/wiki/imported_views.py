from datetime import datetime
from typing import Any

from jobrunner.runs import enqueue
from recommender import imported


def store(views: list[tuple[Any, str, int, datetime | None]], **kwargs: Any) -> int:
    """Keep the views that an importer found, but for those that an earlier run kept. Returns how many were new."""
    new = imported.add(imported.Row(user, kind, str(item), at) for user, kind, item, at in views) if views else []
    if new:
        enqueue("recommend")
    return len(new)
