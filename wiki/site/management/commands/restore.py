from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from wiki.transfer.archives import TransferError
from wiki.transfer.restore import restore


class Command(BaseCommand):
    help = "Bring a backup back into an empty data folder and database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = restore(file)
        except (TransferError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Restored {sum(rows.values())} rows from {file}")
