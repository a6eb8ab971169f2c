"""Hidden folders for work in hand. Each is locked while in use, so one that a killed process left can be told."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jobrunner.runs import Progress
from wiki.core import conf

PREFIX = ".waypost-backup-"
SECONDS_TO_LOCK = 60  # A younger folder may be about to be locked by its maker.


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned(parent)
    folder = Path(tempfile.mkdtemp(dir=parent, prefix=PREFIX))
    with _locked(folder):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned(parent: Path) -> int:
    removed = 0
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, gone, or another user's.
            if folder.stat().st_mtime < time.time() - SECONDS_TO_LOCK:
                with _locked(folder):
                    shutil.rmtree(folder)
                removed += 1
    return removed


def run(progress: Progress) -> None:
    """Clear the data folder of what interrupted backups left, whose links keep deleted files on the disk."""
    data = conf.data_folder()
    if removed := sum(map(remove_abandoned, [data, *data.glob("*/")])):
        progress.counts["removed"] = removed


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
