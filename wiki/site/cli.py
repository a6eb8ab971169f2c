import os
import sys
from contextlib import suppress
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        return print(f"Waypost {version('waypost')}")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wiki.site.settings")
    if sys.argv[1:2] in (["backup"], ["restore"]):  # An app that is left out for now may still have rows.
        os.environ.pop("WAYPOST_WITHOUT", None)
    try:
        settings.INSTALLED_APPS  # noqa: B018  Reads the environment.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError:
        if sys.argv[1:2] != ["migrate"] and _lacks_migrations():
            sys.exit("The database is empty or out of date. Run `waypost migrate` first, or check WAYPOST_DATA.")
        raise


def _lacks_migrations() -> bool:
    with suppress(DatabaseError):
        executor = MigrationExecutor(connection)
        return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    return False
