from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

NORMAL = 1  # SQLite's level at which a commit to the write-ahead log does not wait for the disk.


@contextmanager
def unsynced() -> Iterator[None]:
    """Let SQLite commit without waiting for the disk. A power cut may lose these writes, and no others."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (level,) = cursor.connection.execute("PRAGMA synchronous").fetchone()
        cursor.connection.execute(f"PRAGMA synchronous={min(level, NORMAL)}")
        try:
            yield
        finally:
            cursor.connection.execute(f"PRAGMA synchronous={level}")
