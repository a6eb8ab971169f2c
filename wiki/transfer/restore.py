import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from wiki.core import conf
from wiki.transfer.archives import DAMAGE, TransferError, require_safe
from wiki.transfer.backup import FORMAT, MANIFEST, tables
from wiki.transfer.scratch import scratch_folder


def restore(source: Path) -> dict[str, int]:
    """Load an archive into a site that has no content, and return the number of rows of each table."""
    _require_empty_site()
    try:
        with (
            zipfile.ZipFile(source) as archive,
            scratch_folder(conf.data_folder()) as temp,
        ):
            manifest = _verified_manifest(archive, source.stat().st_size)
            archive.extractall(temp, [name for name in archive.namelist() if name.startswith("files/")])
            for key in Path(temp, "files").glob("secret_key"):
                key.chmod(0o600)
            models = _migrate_to(manifest)
            with transaction.atomic():
                _load_tables(archive, models)
                _move_into(Path(temp, "files"), conf.data_folder())
    except (*DAMAGE, KeyError) as error:
        raise TransferError(f"{source} is damaged, or is not a Waypost backup: {error}") from error
    call_command("migrate", verbosity=0)
    return manifest["rows"]


def _require_empty_site() -> None:
    users, existing = get_user_model(), connection.introspection.table_names()
    has_rows = users._meta.db_table in existing and users._base_manager.exists()
    if has_rows or any((conf.data_folder() / "resources").glob("*/*")):
        raise TransferError("This site already has content. Restore into an empty data folder and database.")


def _verified_manifest(archive: zipfile.ZipFile, size: int) -> dict[str, Any]:
    require_safe(archive, size)
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise TransferError("The archive comes from a newer Waypost. Upgrade first.")
    if set(archive.namelist()) != {MANIFEST, *manifest["members"]}:
        raise ValueError("its contents differ from its manifest")
    if bad := archive.testzip():
        raise ValueError(f"{bad} fails its checksum")
    return manifest


def _migrate_to(manifest: dict[str, Any]) -> dict[str, type[Model]]:
    """Give the database the shape that it had when the archive was made. Later migrations run after loading."""
    executor, wanted = MigrationExecutor(connection), {(app, name) for app, name in manifest["migrations"]}
    graph = executor.loader.graph
    if unknown := wanted - set(graph.nodes):
        raise TransferError(f"The archive needs the migration {'.'.join(min(unknown))}. Upgrade Waypost first.")
    if set(executor.loader.applied_migrations) - wanted:
        raise TransferError("The database is newer than the archive. Restore into one that has not been migrated.")
    earlier = {parent.key for key in wanted for parent in graph.node_map[key].parents if parent[0] == key[0]}
    last = sorted(wanted - earlier)
    executor.migrate(last)
    return tables(executor.loader.project_state(last).apps)


def _load_tables(archive: zipfile.ZipFile, models: dict[str, type[Model]]) -> None:
    database = connections[connection.alias]
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        for label, model in models.items():
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")  # Rows that migrations made.
            with archive.open(f"tables/{label}.jsonl") as lines:
                by_name = {field.attname: field for field in model._meta.local_concrete_fields}
                fields = [by_name[name] for name in json.loads(next(lines))]
                columns, marks = ", ".join(quote(str(f.column)) for f in fields), ", ".join(["%s"] * len(fields))
                for line in lines:
                    rows = [
                        [f.get_db_prep_save(f.to_python(value), database) for f, value in zip(fields, row, strict=True)]
                        for row in json.loads(line)
                    ]
                    cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})", rows)
        for statement in database.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    database.check_constraints()


def _move_into(source: Path, target: Path) -> None:
    for path in source.glob("*"):
        if (target / path.name).is_dir():
            _move_into(path, target / path.name)
        else:
            shutil.move(path, target / path.name)
