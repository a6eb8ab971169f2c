from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from jobrunner.runs import enqueue
from recommender.activity_files import ActivityError, read_activity
from recommender.contrib.wiki import forum_files
from recommender.contrib.wiki.csv_import import CsvImport
from wiki.search.index import add_missing
from wiki.transfer import records
from wiki.transfer.command import ImportCommand
from wiki.transfer.report import Report

FORUM_OPTIONS = ("dry_run", "name", "owner", "public")


class Command(ImportCommand):
    help = "Load a folder's items.csv and events.csv as open groups and impressions; or, with replies.csv, as a forum."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", type=Path)
        parser.add_argument("--as", dest="items_are", choices=["threads", "resources"], required=True)
        parser.add_argument("--name", default="", help="for a forum: put all threads into one group of this name")
        parser.add_argument("--owner", help="for a forum: a username; by default, the first admin")
        parser.add_argument("--public", action="store_true", help="for a forum: let anyone read every group")

    @contextmanager
    def read(self, report: Report, options: dict[str, Any]) -> Iterator[records.Site]:
        yield forum_files.read(options["folder"], name=options["name"], public=options["public"])

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not forum_files.is_forum(options["folder"]):
                self._load_activity(options)
            elif options["items_are"] == "threads":
                super().handle(*args, **options)
            else:
                raise ActivityError("The folder has a replies.csv, so it must be imported --as threads.")
        except ActivityError as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        enqueue("recommend")

    def _load_activity(self, options: dict[str, Any]) -> None:
        if any(options[name] for name in FORUM_OPTIONS):
            raise ActivityError("--dry-run, --name, --owner and --public are for a forum, which has a replies.csv.")
        activity = read_activity(options["folder"])
        self.stdout.write(f"Read {len(activity.items)} items and {len(activity.events)} events")
        CsvImport(options["folder"], activity, options["items_are"].removesuffix("s"), self.stdout.write).run()
        self.stdout.write(f"Indexed {add_missing()} items for search")
