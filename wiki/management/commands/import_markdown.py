from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from wiki.transfer import reading, records
from wiki.transfer.command import OneGroupCommand
from wiki.transfer.report import Report


class Command(OneGroupCommand):
    help = "Make a group from a docs tree, an Obsidian vault, a GitHub wiki, or an export from Notion or Waypost."

    def open(
        self, source: Path, key: str, report: Report, options: dict[str, Any]
    ) -> AbstractContextManager[records.Site]:
        return reading.markdown(source, key, report)
