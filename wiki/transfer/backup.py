"""One archive of a whole site, that either database can read. docs/backup.md describes the format."""

import base64
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.duration import duration_iso_string

from wiki.core import conf
from wiki.resources import storage
from wiki.transfer.mirror import Mirror
from wiki.transfer.scratch import scratch_folder

FORMAT = 1
MANIFEST = "manifest.json"
ROWS_A_LINE = 200
# What is not a site's content: the database's own files, what is made again when missing, backups, and work in hand.
LEFT_OUT = ("waypost.sqlite3*", "cache", "queue", "search", "demo", "backups", ".*")
FOLDERS_OF_ROWS = ("resources", "attachments")  # Only these change together with their rows.
TABLES_OF_FILES = "wiki_resource, wiki_attachment, wiki_page"


def tables(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.managed and not model._meta.proxy}


def is_backup(path: Path) -> bool:
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
        return {MANIFEST, "tables/wiki.page.jsonl"} <= set(archive.namelist())
    return False


def back_up(target: Path) -> dict[str, int]:
    """Write the archive, and return the number of rows of each table."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    models = tables(loader.project_state(applied).apps)
    with scratch_folder(target.parent) as scratch, _one_moment(skip={target.resolve(), scratch.resolve()}) as files:
        temporary = scratch / target.name
        temporary.touch(mode=0o600)
        with zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            counts = {label: _write_table(archive, label, model) for label, model in models.items()}
            for name, file in files.items():
                archive.write(file, f"files/{name}", zipfile.ZIP_STORED)
            manifest = {"format": FORMAT, "migrations": applied, "rows": counts, "members": archive.namelist()}
            archive.writestr(MANIFEST, json.dumps(manifest))
        with temporary.open("rb") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
    return counts


@contextmanager
def _one_moment(skip: set[Path]) -> Iterator[dict[str, Path]]:
    """Fix the database and the files as they are now. Writers wait only while the last changes are linked."""
    sqlite = connection.vendor == "sqlite"
    with ExitStack() as stack:
        tops, exact = _tops(skip), [conf.data_folder() / name for name in FOLDERS_OF_ROWS]
        mirrors = {top: _mirror(stack, top, skip) for top in tops if top.is_dir()}
        for mirror in [*mirrors.values()] * 2:  # The second round takes in what changed during the long first one.
            mirror.refresh()
        reader = stack.enter_context(connection.cursor())
        blocker = connections.create_connection(DEFAULT_DB_ALIAS)
        try:
            blocker.cursor().execute("BEGIN IMMEDIATE" if sqlite else f"BEGIN; LOCK {TABLES_OF_FILES} IN SHARE MODE")
            reader.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            stack.callback(reader.execute, "ROLLBACK")
            reader.execute("SELECT count(*) FROM django_migrations")  # The first read takes the snapshot.
            reader.fetchall()
            for top in filter(Path.is_dir, exact):
                mirrors[top] = mirrors.get(top) or _mirror(stack, top, skip)
                mirrors[top].refresh()
        finally:
            blocker.close()
        for top in mirrors.keys() - exact:
            mirrors[top].refresh()
        files = [(top, top) for top in tops if top.is_file()]
        files += [pair for mirror in mirrors.values() for pair in mirror.contents()]
        yield {path.relative_to(conf.data_folder()).as_posix(): source for path, source in files}


def _tops(skip: set[Path]) -> list[Path]:
    """List what is backed up at the top of the data folder."""
    found = sorted(conf.data_folder().iterdir())
    return [top for top in found if not (top in skip or any(map(top.match, LEFT_OUT)) or is_backup(top))]


def _mirror(stack: ExitStack, top: Path, skip: set[Path]) -> Mirror:
    """What is hidden directly inside `top` is work in hand, but for the trash."""
    hidden, trash, skipped = f"{top}/.", str(storage.trashed(0).parent), set(map(str, skip))
    holding = stack.enter_context(scratch_folder(top))  # Inside it, as it may be a mount of its own.
    return Mirror(
        top, holding, lambda path: path in skipped or (path.startswith(hidden) and not path.startswith(trash))
    )


def _write_table(archive: zipfile.ZipFile, label: str, model: type[Model]) -> int:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    rows, count = model._base_manager.order_by("pk").values_list(*columns).iterator(), 0
    with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as member:
        member.write(json.dumps(columns).encode() + b"\n")
        while batch := list(islice(rows, ROWS_A_LINE)):
            member.write(json.dumps(batch, default=_as_text).encode() + b"\n")
            count += len(batch)
    return count


def _as_text(value: Any) -> str:
    """Write a value in the form that the field's `to_python` reads back exactly."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
