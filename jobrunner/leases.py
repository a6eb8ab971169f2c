"""A lease is a row's `lease_until`. While its process lives it moves ahead; once it has passed, others take over."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
RENEW_SECONDS = 2


@contextmanager
def holding(row: QuerySet, columns: Callable[[], dict[str, Any]] = dict) -> Iterator[None]:
    """Keep renewing the row's lease from another thread, saving `columns()` with it."""
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(RENEW_SECONDS):
            try:
                row.update(lease_until=timezone.now() + LEASE, **columns())
            except DatabaseError:
                log.warning("Could not renew the lease of a %s", row.model.__name__)
                connection.close()
        connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
