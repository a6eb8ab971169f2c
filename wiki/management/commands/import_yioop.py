from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wiki.transfer import records
from wiki.transfer.command import ImportCommand
from wiki.transfer.report import Report
from wiki.transfer.yioop import site


class Command(ImportCommand):
    help = "Import a Yioop site: users, groups, threads, pages with their history, files, impressions and balances."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("work_directory", type=Path)
        parser.add_argument("--auth-key", default="", help="finds the uploads; by default it is read from Profile.php")

    def read(self, report: Report, options: dict[str, Any]) -> AbstractContextManager[records.Site]:
        return site.read(options["work_directory"], options["auth_key"], report)
