from typing import Any

from jobrunner.command import JobCommand


class Command(JobCommand):
    help = "Find similar groups and popular and rising threads, and count insights, once."

    def handle(self, *args: Any, **options: Any) -> None:
        for job in ("similar_groups", "popularity", "insights", "report"):
            self.job = job
            super().handle(*args, **options)
