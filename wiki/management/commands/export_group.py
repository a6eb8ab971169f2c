from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from wiki.core.files import write_atomically
from wiki.groups.models import Group
from wiki.transfer import packing
from wiki.transfer.exporting import Export
from wiki.transfer.report import Report


class Command(BaseCommand):
    help = "Write a group's pages, history, media and threads to a folder or a zip file, which import_markdown reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("group", help="as in its address, or its name")
        parser.add_argument("target", type=Path, metavar="FOLDER_OR_ZIP")

    def handle(self, *args: Any, group: str, target: Path, **options: Any) -> None:
        found = Group.objects.filter(slug=group) or Group.objects.filter(name=group)
        if len(found) != 1:
            raise CommandError(f"{len(found)} groups are called {group}. Give the part of its address after /g/.")
        if target.exists() and (target.is_file() or any(target.iterdir())):
            raise CommandError(f"{target} exists already.")
        report = Report()
        files = Export(found[0], report)
        try:
            if target.suffix.lower() == ".zip":
                write_atomically(target, packing.zipped(files))
            else:
                packing.write_folder(files, target)
        except OSError as error:
            raise CommandError(f"{target} could not be written: {error}") from error
        self.stdout.write("\n".join([*report.notes, f"Wrote {len(files.paths)} files to {target}."]))
