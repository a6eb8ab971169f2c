import json
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from media_jobs.descriptions.outcomes import description_of
from media_jobs.matching.paths import read
from media_jobs.sources import exchange
from media_jobs.sources.finder import FILES_AT_ONCE, Finder, Finding
from media_jobs.sources.models import Source


class Command(BaseCommand):
    help = "Match file names against the description sources, and store nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH", help="read from standard input if there are none")
        parser.add_argument("--sources", type=Path, metavar="FILE", help="use these sources, and no database")
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, paths: list[str], sources: Path | None, **options: Any) -> None:
        try:
            chosen = exchange.load(sources.read_bytes()) if sources else list(Source.objects.all())
            paths = paths or [line for line in sys.stdin.buffer.read().decode("utf-8-sig").splitlines() if line.strip()]
        except ValidationError as error:
            raise CommandError(error.message) from None
        except (OSError, UnicodeError) as error:
            raise CommandError(error) from None
        finder = Finder((source for source in chosen if source.enabled), use_disk=False)

        def find(path: str) -> Finding:
            clues = read(path)
            return finder.find(clues, finder.sites_for(path, clues))

        with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
            for path, finding in zip(paths, pool.map(find, paths), strict=True):
                for number, error_text in finding.errors.items():
                    self.stderr.write(f"{path}: {finder.sites[number].source}: {error_text}")
                row = {"path": path, "status": finding.status}
                row |= {name: getattr(finding.choice, name, None) for name in ("url", "title", "year")}  # type: ignore[misc]
                if options["json"]:
                    self.stdout.write(
                        json.dumps(
                            row | {"description": description_of(finding.choice.fields) if finding.choice else None}
                        )
                    )
                else:
                    self.stdout.write("\t".join(str(value) for value in row.values() if value))
