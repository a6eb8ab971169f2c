from typing import Any

from django.core.management.base import CommandParser

from jobrunner.command import JobCommand
from recommender.models import Build


class Command(JobCommand):
    help = "Run the recommendation job once."
    job = "recommend"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="learn everything again, even if it is not due")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["rebuild"]:
            Build.objects.update(outdated=True)
        super().handle(*args, **options)
