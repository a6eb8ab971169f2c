"""A lease is a row's `lease_until`. While its work advances it moves ahead; once it has passed, others take over."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
STALLED_AFTER = timedelta(minutes=30)
RENEW_SECONDS = 2


def lapsed(now: datetime) -> Q:
    """Select the leases that have passed, and those last renewed before the clock was set back."""
    return Q(lease_until__lt=now) | Q(lease_until__gt=now + 2 * LEASE)


@contextmanager
def holding(
    row: QuerySet,
    columns: Callable[[], dict[str, Any]] = dict,
    time_limit: timedelta = timedelta.max,
    on_stop: Callable[[str], object] = str,
) -> Iterator[None]:
    """Keep renewing the row's lease from another thread, saving `columns()` with it.

    `row` must select nothing once another process has taken over. If that happens, or the time is up, or `columns()`
    stops changing, `on_stop` is told why and this process ends: nothing less stops a call that hangs in C.
    """
    finished = threading.Event()

    def renew_until_fault() -> str:
        started = advanced = time.monotonic()
        saved = columns()
        while not finished.wait(RENEW_SECONDS):
            now, current = time.monotonic(), columns()
            if current != saved:
                saved, advanced = current, now
            if now - started > time_limit.total_seconds():
                return f"Stopped at its time limit of {time_limit}."
            if now - advanced > STALLED_AFTER.total_seconds():
                return f"Stopped after {STALLED_AFTER} with no progress."
            try:
                if not row.update(lease_until=timezone.now() + LEASE, **current):
                    return "Stopped, because it lost its lease."
            except DatabaseError:
                log.warning("Could not renew the lease of a %s", row.model.__name__)
                connection.close()
        return ""

    def watch() -> None:
        fault = renew_until_fault()
        if not finished.is_set():
            log.error("%s: %s", row.model.__name__, fault)
            with suppress(DatabaseError):  # Then its lease lapses.
                on_stop(fault)
            os._exit(os.EX_TEMPFAIL)
        connection.close()

    if not connection.in_atomic_block:  # Inside a transaction, no other connection sees the row.
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
