"""What the last whole scan of a page's server folder found."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from wiki.core import conf
from wiki.core.files import write_atomically
from wiki.pages.models import Page

MOST_NAMED = 20


class Scan(NamedTuple):
    state: str = ""  # Empty until a scan has finished.
    unreadable_count: int = 0
    unreadable: tuple[str, ...] = ()  # The first few paths, fit to be shown.


def _record_of(page: Page) -> Path:
    return conf.data_folder() / "scans" / f"{page.pk}.json"


def last_of(page: Page) -> Scan:
    try:
        return Scan(*json.loads(_record_of(page).read_bytes()))
    except FileNotFoundError:
        return Scan()


def keep(page: Page, state: str, unreadable: list[str]) -> None:
    named = tuple(os.fsencode(path).decode(errors="replace") for path in sorted(unreadable)[:MOST_NAMED])
    write_atomically(_record_of(page), [json.dumps(Scan(state, len(unreadable), named)).encode()])


def forget(page: Page) -> None:
    _record_of(page).unlink(missing_ok=True)
