from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from recommender import offline
from recommender.activity_files import ActivityError, read_activity, read_users
from recommender.csv_output import write_rows
from recommender.engine.methods import METHODS
from recommender.engine.records import Request


class Command(BaseCommand):
    help = "Recommend from a folder's items.csv and events.csv, with no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--as", dest="items_are", choices=offline.PACE_OF, required=True)
        parser.add_argument("--users", type=Path, help="a file with one user_id a line; by default, everyone")
        parser.add_argument("--kind", choices=("item", "group"), default="item")
        parser.add_argument("--top", type=int, default=3, metavar="N")
        parser.add_argument("--at", type=int, metavar="UNIX_SECONDS", help="ignore all that came later")
        parser.add_argument("--method", choices=METHODS, default="blend")

    def handle(self, *args: Any, folder: Path, users: Path | None, top: int, **options: Any) -> None:
        if not 1 <= top <= 100:
            raise CommandError("--top must be from 1 to 100.")
        try:
            activity = read_activity(folder)
            keys = read_users(users) if users else list(dict.fromkeys(event.user for event in activity.events))
            site, access = offline.fitted(
                activity,
                options["items_are"],
                options["kind"],
                options["method"],
                settings.LANGUAGE_CODE,
                options["at"],
            )
        except ActivityError as error:
            raise CommandError(error) from error
        write_rows(self.stdout, [["user_id", "rank", "item_id", "score"]])
        for request, picks in site.recommend([Request(key) for key in keys], access, top).items():
            rows = ([request.user, rank, pick.item, f"{pick.score:.4f}"] for rank, pick in enumerate(picks, 1))
            write_rows(self.stdout, rows)
