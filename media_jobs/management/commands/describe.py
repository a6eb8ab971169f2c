import json
import os
import re
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from media_jobs.descriptions.outcomes import description_of
from media_jobs.management.printing import print_line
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
        finder = Finder(_enabled_sources(sources), use_disk=False)
        paths = [os.fsencode(path).decode(errors="replace") for path in paths] or _lines(sys.stdin.buffer.read())

        def find(path: str) -> tuple[Finding, list[str]]:
            clues = read(name := path.strip().strip('"'))  # Windows copies a path with quotes around it.
            finding = finder.find(clues, sites := finder.sites_for(name, clues))
            warnings = [f"{finder.sites[number].source}: {error}" for number, error in finding.errors.items()]
            return finding, warnings if sites else ["No source's path terms suit this path."]

        with ThreadPoolExecutor(FILES_AT_ONCE) as pool, suppress(BrokenPipeError):
            for path, (finding, warnings) in zip(paths, pool.map(find, paths), strict=True):
                for warning in warnings:
                    self.stderr.write(f"{path}: {warning}")
                self._print(path, finding, as_json=options["json"])

    def _print(self, path: str, finding: Finding, *, as_json: bool) -> None:
        choice = finding.choice
        found = {name: getattr(choice, name, None) for name in ("url", "title", "year")}
        row = {"path": path, "status": finding.status, **found}
        if as_json:
            line = json.dumps(row | {"description": description_of(choice.fields) if choice else None})
        else:
            line = "\t".join(str(value).strip().replace("\t", " ") for value in row.values() if value)
        print_line(self.stdout, line)


def _enabled_sources(file: Path | None) -> list[Source]:
    try:
        sources = exchange.load(file.read_bytes()) if file else list(Source.objects.all())
    except ValidationError as error:
        raise CommandError(error.message) from None
    except OSError as error:
        raise CommandError(error) from None
    except DatabaseError as error:
        raise CommandError(f"The site's sources cannot be read ({error}). Run migrate, or give --sources.") from None
    if not any(source.enabled for source in sources):
        raise CommandError("No source is switched on.")
    return [source for source in sources if source.enabled]


def _lines(content: bytes) -> list[str]:
    """Also as `find -print0` and PowerShell write them. One name in an old encoding does not stop the rest."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    return [line for line in re.split("[\r\n\0]", text) if line.strip()]
