from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from wiki.core.types import User
from wiki.transfer import reading, records
from wiki.transfer.archives import TransferError
from wiki.transfer.loading import load
from wiki.transfer.report import Report


class ImportCommand(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and change nothing")

    def read(self, report: Report, options: dict[str, Any]) -> AbstractContextManager[records.Site]:
        raise NotImplementedError

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        if not connection.introspection.table_names():  # The site has never been served.
            call_command("migrate", verbosity=0)
        report, owner = Report(self.stdout.write), self._account(options.get("owner"))
        try:
            with self.read(report, options) as site:
                groups = load(site, report, owner=owner, dry_run=dry_run)
        except TransferError as error:
            raise CommandError(error) from error
        if report.notes:
            self.stdout.write("Not carried, or changed on the way:\n" + "\n".join(f"- {note}" for note in report.notes))
        if dry_run:
            self.stdout.write(f"Would add {report.totals()}. Nothing was changed.")
        else:
            self.stdout.write(f"Added {report.totals()}.")
            self.stdout.write(
                "\n".join(f"{group.name} is at {group.get_absolute_url()}" for group in dict.fromkeys(groups))
            )

    def _account(self, name: str | None) -> User | None:
        users = get_user_model()
        try:
            return users._default_manager.get(**{users.USERNAME_FIELD: name}) if name else None
        except users.DoesNotExist:
            raise CommandError(f"There is no account named {name}.") from None


class OneGroupCommand(ImportCommand):
    """Imports one file or folder as one group. The same command fills the same group again."""

    source_is = "FOLDER_OR_ZIP"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("source", type=Path, metavar=self.source_is)
        parser.add_argument("--name", default="", help="of the new group; by default, the source's own")
        parser.add_argument("--owner", help="a username; by default, the first admin")
        parser.add_argument("--public", action="store_true", help="let anyone read the group")

    def open(
        self, source: Path, key: str, report: Report, options: dict[str, Any]
    ) -> AbstractContextManager[records.Site]:
        raise NotImplementedError

    @contextmanager
    def read(self, report: Report, options: dict[str, Any]) -> Iterator[records.Site]:
        source: Path = options["source"].resolve()
        with self.open(source, f"{source} {options['name']}", report, options) as site:
            yield reading.named(site, options["name"], report, public=options["public"])
