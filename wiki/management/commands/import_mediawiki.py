from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wiki.transfer import records
from wiki.transfer.command import OneGroupCommand
from wiki.transfer.mediawiki import site
from wiki.transfer.report import Report


class Command(OneGroupCommand):
    help = "Make a group from a MediaWiki XML dump, plain or compressed, with its history and talk pages."
    source_is = "DUMP"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--images", type=Path, metavar="FOLDER", help="the wiki's images/ folder")

    def open(
        self, source: Path, key: str, report: Report, options: dict[str, Any]
    ) -> AbstractContextManager[records.Site]:
        return site.read(source, key, options["images"], report)
