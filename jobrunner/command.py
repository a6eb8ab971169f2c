import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from jobrunner import runs
from jobrunner.models import Run


class JobCommand(BaseCommand):
    """Runs `job` once in this process, after any run that is under way, and prints its summary."""

    job: str

    def handle(self, *args: Any, **options: Any) -> None:
        while not runs.perform(run := runs.enqueue(self.job)):
            time.sleep(1)
            runs.fail_abandoned()
        for error in run.errors:
            self.stderr.write(error)
        if run.state == Run.State.FAILED:
            raise CommandError(f"The {self.job} job failed.")
        self.stdout.write(str(run))
