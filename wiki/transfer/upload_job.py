"""Makes a private group of each uploaded export. It never makes an account, or writes as one."""

import logging
import re
import shutil
from collections import Counter
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki.accounts.profiles import localised_for
from wiki.core import conf
from wiki.core.types import User
from wiki.transfer import reading, records
from wiki.transfer.archives import TransferError
from wiki.transfer.loading import load
from wiki.transfer.models import UploadedExport
from wiki.transfer.report import Report

log = logging.getLogger(__name__)

State = UploadedExport.State
MOST_ATTEMPTS = 2  # So that a file which kills its worker does not do so for ever.
MOST_NOTES = 1000
KEPT_FOR = timedelta(days=30)


def run(progress: Progress) -> None:
    """Import one export, and queue the job again for the next, so that other jobs get their turn."""
    UploadedExport.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    unfinished = UploadedExport.objects.filter(state__in=[State.WAITING, State.RUNNING]).order_by("pk")
    if export := unfinished.first():
        _import(export, progress)
        progress.counts["exports"] += 1
    _remove_files({str(token) for token in unfinished.values_list("token", flat=True)}, export)
    if unfinished.exists():
        run_soon("imports")


def _import(export: UploadedExport, progress: Progress) -> None:
    row = UploadedExport.objects.filter(pk=export.pk)

    def show_progress(_line: str) -> None:
        row.update(progress=_in_words(report.added | report.converted, export.user))
        progress.done += 1

    report = Report(show_progress)
    row.update(state=State.RUNNING, attempts=export.attempts + 1)
    try:
        if export.attempts >= MOST_ATTEMPTS or not export.file.exists():
            raise TransferError(_("The import was interrupted. Upload the file again."))
        with reading.any_export(export.file, str(export.token), report) as site:
            site = reading.named(_with_labels_for_people(site), export.name, report, public=False)
            group = load(site, report, owner=export.user)[0]
    except TransferError as error:
        row.update(state=State.FAILED, progress=str(error).replace(f"{export.file.parent}/", ""))
    except Exception:
        log.exception("Could not import upload %s", export.pk)
        row.update(state=State.FAILED, progress=_("The file could not be read as an export."))
    else:
        notes = list(report.notes)[:MOST_NOTES]
        row.update(state=State.DONE, group=group, progress=_in_words(report.added, export.user), notes=notes)


def _in_words(counts: Counter[str], reader: User) -> str:
    """An import's counts, translated. The report's own lines are a command's output, and so are English."""
    with localised_for(reader):
        labels = {"page": _("Pages"), "thread": _("Threads"), "file": _("Files")}
    return ", ".join(f"{label}: {counts[kind]}" for kind, label in labels.items() if counts[kind])


def _remove_files(wanted: set[str], finished: UploadedExport | None) -> None:
    """A folder without a row is left for a day, as its upload may still be arriving."""
    stale = (timezone.now() - timedelta(days=1)).timestamp()
    for folder in (conf.data_folder() / ".imports").glob("*"):
        if folder.name not in wanted and (
            folder.stat().st_mtime < stale or (finished and folder == finished.file.parent)
        ):
            shutil.rmtree(folder)


def _with_labels_for_people(site: records.Site) -> records.Site:
    """Name each author in words. Anyone can edit a file, so nothing in it may speak for an account."""
    names = {person.key: person.username for person in site.people}

    def unattributed(group: records.Group) -> records.Group:
        for revision in (revision for page in group.pages for revision in page.revisions):
            if name := names.get(revision.author):
                revision.reason = f"{name}: {revision.reason}".removesuffix(": ")[:200]
        for post in (post for thread in group.threads for post in thread.posts):
            if not post.deleted and (name := re.sub(r"[^\w .-]", " ", names.get(post.author, "")).strip()):
                post.text = f"*{name}:*\n\n{post.text}"
        return group

    return records.Site(site.source, people=[], groups=map(unattributed, site.groups))
