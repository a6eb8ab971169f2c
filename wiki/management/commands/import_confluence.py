from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wiki.transfer import confluence, records
from wiki.transfer.archives import as_folder
from wiki.transfer.command import OneGroupCommand
from wiki.transfer.report import Report


class Command(OneGroupCommand):
    help = "Make a group from the HTML export of a Confluence space."

    @contextmanager
    def open(self, source: Path, key: str, report: Report, options: dict[str, Any]) -> Iterator[records.Site]:
        with as_folder(source) as top:
            yield confluence.read(top, key, report)
