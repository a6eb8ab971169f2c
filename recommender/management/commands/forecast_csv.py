from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from recommender.activity_files import ActivityError, read_activity
from recommender.csv_output import write_rows
from recommender.engine.popularity.forecast import Forecast
from recommender.engine.popularity.history import History
from recommender.engine.records import Document

FEWEST_THREADS = 10


class Command(BaseCommand):
    help = "Learn from the oldest 70% of a folder's threads, and forecast the popularity of the next 20%."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="with items.csv and events.csv")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            activity = read_activity(folder)
        except ActivityError as error:
            raise CommandError(error) from error
        if sum(item.created is not None for item in activity.items) < FEWEST_THREADS:
            raise CommandError(f"items.csv needs at least {FEWEST_THREADS} items with a time in `created`.")
        if all(event.at is None for event in activity.events):
            raise CommandError("events.csv needs times in `timestamp`.")
        history = History((Document(*item) for item in activity.items), activity.events, settings.LANGUAGE_CODE)
        tested = range(int(len(history) * 0.7), int(len(history) * 0.9))
        if history.created[0] == history.created[tested[0]]:
            raise CommandError("Most items share one time in `created`, so there are none earlier to learn from.")
        forecast = Forecast(history, moment=history.created[tested[0]] - 1)
        scores = forecast.naive_bayes(), forecast.before_posting(), forecast.after_first_hours()
        rows = ([history.threads[n].key, *(f"{column[n]:.12g}" for column in scores)] for n in tested)
        write_rows(self.stdout, [["item_id", "naive_bayes", "before_posting", "after_6_hours"], *rows])
