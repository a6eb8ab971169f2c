"""Scheduled backups. They stay on the server's disk: an admin may not read private groups, so none can be fetched."""

import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from jobrunner.runs import Progress
from wiki.accounts.models import SiteSettings
from wiki.core import conf
from wiki.transfer import scratch

PREFIX = "scheduled-"
EARLY = timedelta(minutes=30)  # The job looks once an hour. Without this, each backup would be an hour later.
POLL_SECONDS = 2


class BackupFailed(Exception):
    """The message is the last thing that the command said."""


def folder() -> Path:
    return conf.data_folder() / "backups"


def scheduled() -> list[Path]:
    """List the job's own archives, oldest first."""
    return sorted(folder().glob(f"{PREFIX}*.zip"))


def note_backup() -> None:
    with suppress(OSError):  # A data folder that is read-only can still be backed up.
        _stamp().touch()


def last_backup() -> datetime | None:
    """Say when the last backup was finished, whether by the job or by hand."""
    return _modified(_stamp()) if _stamp().exists() else None


def run(progress: Progress) -> None:
    """Old archives go only once the new one is whole."""
    site, earlier = SiteSettings.load(), scheduled()
    if not site.backup_days:
        return
    now = timezone.now()
    if any(now - timedelta(days=site.backup_days) + EARLY < _modified(archive) <= now for archive in earlier):
        return
    _back_up(folder() / f"{PREFIX}{now:%Y-%m-%d-%H%M%S}.zip", progress)
    progress.counts["written"] = 1
    for archive in earlier[::-1][site.backups_kept - 1 :]:
        archive.unlink()
        progress.counts["removed"] += 1


def _back_up(target: Path, progress: Progress) -> None:
    """Run the command, which unlike this process also knows the apps that `WAYPOST_WITHOUT` leaves out."""
    command = [sys.executable, "-m", "wiki.site", "backup", str(target)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                _output, errors = process.communicate(timeout=POLL_SECONDS)
            with suppress(OSError):
                progress.done = (
                    sum(part.stat().st_size for part in folder().glob(f"{scratch.PREFIX}*/*.zip")) // 1024**2
                )
    if process.returncode:
        raise BackupFailed(errors.strip().rpartition("\n")[2])


def _stamp() -> Path:
    return conf.data_folder() / ".last-backup"


def _modified(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)
