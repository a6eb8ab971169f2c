"""Long writes, done as many short ones so that other writers get their turn.

Such work is a generator that yields after each batch. It must be safe to abandon there and to start again.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

from django.db import models
from django.db.models import Model, QuerySet

Work = Iterator[None]

FIRST_BATCH = 20
LARGEST_BATCH = 900  # Under the number of parameters that any SQLite takes.
BATCH_SECONDS = 0.08
REQUEST_SECONDS = 1.5


def in_batches(rows: QuerySet, write: Callable[[QuerySet], Any]) -> Work:
    """Call `write` with a few of the rows at a time, as many as it can deal with in `BATCH_SECONDS`."""
    pks, size, done = list(rows.values_list("pk", flat=True)), FIRST_BATCH, 0
    while batch := pks[done : done + size]:
        started = time.monotonic()
        write(rows.model._base_manager.filter(pk__in=batch))
        spent, done = time.monotonic() - started, done + len(batch)
        size = min(size * 2, LARGEST_BATCH) if spent < BATCH_SECONDS else max(size // 2, 1)
        if done < len(pks):
            time.sleep(min(spent, BATCH_SECONDS * 2))  # SQLite has no queue: waiting writers poll for the lock.
        yield


def delete_in_batches(rows: QuerySet, within: tuple[type[Model], ...] = ()) -> Work:
    """Do what `rows.delete()` does, starting with whatever refers to them. One-to-one rows go with their own."""
    within = (*within, rows.model)
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel) or relation.one_to_one or relation.related_model in within:
            continue
        field = relation.field.name
        referring = relation.field.model._base_manager.filter(**{f"{field}__in": rows})
        if relation.on_delete is models.CASCADE and referring.exists():
            yield from delete_in_batches(referring, within)
        elif relation.on_delete is models.SET_NULL:
            yield from update_in_batches(referring, **{field: None})
    yield from in_batches(rows, QuerySet.delete)


def update_in_batches(rows: QuerySet, **values: Any) -> Work:
    return in_batches(rows, lambda batch: batch.update(**values))


def finishes_in_request(work: Work) -> bool:
    """Do as much as a person would wait for. If that was not all, the caller leaves the rest to a job."""
    deadline = time.monotonic() + REQUEST_SECONDS
    return all(time.monotonic() < deadline for _ in work)
