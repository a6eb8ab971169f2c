from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wiki.groups.models import PUBLIC_RULES, JoinRule
from wiki.transfer import exported, records
from wiki.transfer.archives import as_folder
from wiki.transfer.command import ImportCommand
from wiki.transfer.exporting import MANIFEST
from wiki.transfer.report import Report
from wiki.transfer.vault import site as vault


class Command(ImportCommand):
    help = "Make a private group from an Obsidian vault, a GitHub wiki, any folder of Markdown, or a Waypost export."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("source", type=Path, metavar="FOLDER_OR_ZIP")
        parser.add_argument("--name", default="", help="of the new group; by default, the folder's")
        parser.add_argument("--owner", help="a username; by default, the first admin")
        parser.add_argument("--public", action="store_true", help="let anyone read the group")

    @contextmanager
    def read(self, report: Report, options: dict[str, Any]) -> Iterator[records.Site]:
        source: Path = options["source"].resolve()
        with as_folder(source) as top:
            name = (source.name if source.is_dir() else source.stem).removesuffix(".wiki")
            key = f"{source} {options['name']}"  # The same command fills the same group.
            is_export = (top / MANIFEST).is_file()
            site = exported.read(top, key, report) if is_export else vault.read(top, key, name, report)
            (group,) = site.groups
            group.name = options["name"][:100] or group.name
            if options["public"] != (group.join_rule in PUBLIC_RULES):
                if not options["public"]:
                    report.note(group.name, "was public, and is private until its owner opens it")
                group.join_rule = JoinRule.REQUEST if options["public"] else JoinRule.INVITATION
            yield site
