from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from wiki.site.backups import note_backup
from wiki.transfer.backup import back_up, is_backup


class Command(BaseCommand):
    help = "Write one consistent archive of the site, which may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if "wiki_page" not in connection.introspection.table_names():
            raise CommandError("There is no site here to back up. Check WAYPOST_DATA and DATABASE_URL.")
        if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
            raise CommandError(f"{file} exists and is not an earlier backup. Choose another name.")
        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Could not write {file}: {error}") from error
        note_backup()
        self.stdout.write(f"Wrote {file}: {sum(rows.values())} rows, {file.stat().st_size / 1024**2:.1f} MB")
