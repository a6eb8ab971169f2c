"""Tables that jobs derive from the site, and can always make again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models, transaction

from recommender.lists import batched

# A job may write of a group or thread that has just been deleted. Reads join to it, and the next run clears up.
LOOSE: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}


def replace_all(model: type[models.Model], fields: Sequence[str], rows: Iterable[tuple]) -> int:
    """Make the table hold `rows`, writing only what differs, in short transactions that never split a first field."""
    table = model._default_manager
    old, new = _by_first(table.order_by("pk").values_list(*fields).iterator()), _by_first(rows)
    for batch in batched([key for key in old.keys() | new.keys() if old.get(key) != new.get(key)], 200):
        with transaction.atomic():
            table.filter(**{f"{fields[0]}__in": batch}).delete()
            table.bulk_create(model(**dict(zip(fields, row, strict=True))) for key in batch for row in new.get(key, ()))
    return len(new)


def _by_first(rows: Iterable[tuple]) -> dict[Any, list[tuple]]:
    found = defaultdict(list)
    for row in rows:
        found[row[0]].append(row)
    return found
