from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from jobrunner.runs import enqueue
from recommender.activity_files import ActivityError, read_activity
from recommender.contrib.wiki.csv_import import CsvImport
from wiki.search.index import add_missing


class Command(BaseCommand):
    help = "Load a folder's items.csv and events.csv as open groups, items, members and impressions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--as", dest="items_are", choices=["threads", "resources"], required=True)

    def handle(self, *args: Any, folder: Path, items_are: str, **options: Any) -> None:
        try:
            activity = read_activity(folder)
            self.stdout.write(f"Read {len(activity.items)} items and {len(activity.events)} events")
            CsvImport(folder, activity, items_are.removesuffix("s"), self.stdout.write).run()
        except ActivityError as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        self.stdout.write(f"Indexed {add_missing()} items for search")
        enqueue("recommend")
