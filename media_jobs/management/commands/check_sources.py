from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from media_jobs.management.printing import print_line
from media_jobs.sources import exchange
from media_jobs.sources.models import Source
from media_jobs.sources.presets import PRESETS
from media_jobs.sources.trials import Trial, trials_of


class Command(BaseCommand):
    help = "Ask each preset's real service for its test values, and fail if one is not described. Stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--sources", type=Path, metavar="FILE", help="check these sources instead of the presets")

    def handle(self, *args: Any, sources: Path | None, **options: Any) -> None:
        try:
            chosen = exchange.load(sources.read_bytes()) if sources else [Source(**preset) for preset in PRESETS]
        except ValidationError as error:
            raise CommandError(error.message) from None
        except OSError as error:
            raise CommandError(error) from None
        if failed := [source.name for source in chosen if not self._check(source)]:
            raise CommandError(f"These sources failed: {', '.join(failed)}.")

    def _check(self, source: Source) -> bool:
        if not (source.enabled and source.tests):
            print_line(self.stdout, f"{source}: skipped, as it is off or has no test value. {source.note}".strip())
            return True
        trials = trials_of(source)
        for trial in trials:
            self._print(source, trial)
        return all(trial.finding.choice and not trial.errors for trial in trials)

    def _print(self, source: Source, trial: Trial) -> None:
        choice = trial.finding.choice
        result = f"{choice.title} at {choice.url}" if choice else trial.finding.status.replace("_", " ")
        print_line(self.stdout, f"{source}: {trial.path}: {result}")
        for error in trial.errors:
            print_line(self.stdout, f"  {error}")
        if trial.empty_xpaths:
            print_line(self.stdout, f"  Found nothing: {', '.join(trial.empty_xpaths)}")
