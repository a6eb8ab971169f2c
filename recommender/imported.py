"""Stores impressions that come from elsewhere, by the million."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, connections

from recommender.models import Impression, Unlogged


class Row(NamedTuple):
    user_id: Any
    item_type: str
    item_id: str
    date: datetime | None
    action: str = Impression.Action.VIEW.value


def add(rows: Iterable[Row]) -> list[Row]:
    """Store, in order, those that no earlier import has, and return them."""
    store(new := unstored(rows))
    return new


def unstored(rows: Iterable[Row]) -> list[Row]:
    unlogged = set(Unlogged.objects.values_list("user", flat=True))
    earlier = Counter(Impression.objects.filter(imported=True).values_list(*Row._fields).iterator())
    new = []
    for row in rows:
        if earlier and earlier[row]:
            earlier[row] -= 1
        elif row.user_id not in unlogged:
            new.append(row)
    return new


def store(rows: list[Row]) -> None:
    """Insert the rows with plain SQL, as model instances would cost ten times more."""
    database = connections[connection.alias]
    as_key = cache(lambda pk: Impression._meta.get_field("user").get_db_prep_save(pk, database))
    as_date = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO item_impression ({', '.join(Row._fields)}, imported) VALUES (%s, %s, %s, %s, %s, TRUE)",
            [(as_key(user), kind, item, as_date(date), action) for user, kind, item, date, action in rows],
        )
