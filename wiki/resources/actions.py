"""Adding and describing files. Moving them about is in `organising`, and deleting them in `trash`."""

import itertools
import os
from collections.abc import Container
from contextlib import suppress
from pathlib import Path, PurePosixPath

from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.db import IntegrityError, transaction
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki import signals
from wiki.accounts import rates
from wiki.core import conf
from wiki.core.files import SERVED, staged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources import quotas, storage
from wiki.resources.access import lock_files, require_folder, require_writable
from wiki.resources.models import LONGEST_DESCRIPTION, FormerPath, Resource, ResourceText


def upload(user: User, page: Page, folder: str, content: File, *, keep_both: bool = False) -> Resource:
    """A name that is taken is refused, or with `keep_both` gets a number.

    The file is copied before the transaction starts, so that a large one holds up no other writer. It follows a
    folder that is renamed meanwhile, and one that is deleted or leaves the page is made again.
    """
    name = storage.clean_name(content.name or "")
    check_upload(user, page, folder, name, content.size, keep_both=keep_both)
    destination = require_folder(page, folder)
    rates.spend(user, "upload")
    try:
        with staged(storage.staging_folder(), content.chunks(), mode=SERVED) as temporary:
            if temporary.stat().st_size != content.size:
                raise ValidationError(_("“%(name)s” did not arrive whole. Try again.") % {"name": name})
            resource = Resource(page=page, folder=folder, name=name, size=content.size, author=user)
            _take_in(user, resource, temporary, destination, keep_both=keep_both)
    except OSError as error:
        reason = {"name": name, "reason": error.strerror or error}
        raise ValidationError(_("“%(name)s” could not be stored: %(reason)s.") % reason) from error
    signals.folder_visited.send(Page, page=page, folder=resource.folder)
    return resource


def check_upload(user: User, page: Page, folder: str, name: str, size: int, *, keep_both: bool = False) -> str:
    """The name that the file would get. It raises what `upload` would, before any byte is sent."""
    require_writable(user, page)
    require_folder(page, folder)
    name = storage.clean_name(name)
    require_space(page, name, size)
    name = free_name(page, folder, name, _former_names(page, folder)) if keep_both else name
    require_free(page, folder, name)
    return name


def require_space(page: Page, name: str, size: int) -> None:
    if size > conf.max_upload_bytes():
        sizes = {"name": name, "limit": filesizeformat(conf.max_upload_bytes())}
        raise ValidationError(_("“%(name)s” is larger than the limit of %(limit)s.") % sizes)
    quotas.require_room(page.group, size)


@transaction.atomic
def _take_in(user: User, resource: Resource, temporary: Path, destination: Resource | None, *, keep_both: bool) -> None:
    page = resource.page
    lock_files(page)
    require_writable(user, page)
    current = page.resources.filter(pk=destination.pk).first() if destination else None
    resource.folder = current.path if current else ensure_folders(user, page, resource.folder)
    if keep_both:
        resource.name = free_name(page, resource.folder, resource.name, _former_names(page, resource.folder))
    save_row(resource)
    quotas.require_room(resource.page.group, 0)  # Other uploads may have finished meanwhile.
    signals.files_changed.send(Page, page=resource.page)
    resource.file.parent.mkdir(parents=True, exist_ok=True)
    temporary.rename(resource.file)


@transaction.atomic
def create_folder(user: User, page: Page, folder: str, name: str) -> Resource:
    lock_files(page)
    require_writable(user, page)
    require_folder(page, folder)
    resource = Resource(page=page, folder=folder, name=storage.clean_name(name), kind=Resource.Kind.FOLDER, author=user)
    rates.spend(user, "upload")
    save_row(resource)
    if resource.file.is_file():
        raise name_taken(resource.name)
    resource.file.mkdir(parents=True, exist_ok=True)
    signals.files_changed.send(Page, page=page)
    return resource


@transaction.atomic
def ensure_folders(user: User, page: Page, path: str) -> str:
    """Create whichever folders of a path are missing, and return the path as it is stored."""
    if not path:
        return ""
    lock_files(page)
    folder = ""
    for name in map(storage.clean_name, path.split("/")):
        found = page.resources.filter(folder=folder, name=name, kind=Resource.Kind.FOLDER).first()
        folder = (found or create_folder(user, page, folder, name)).path
    return folder


def describe(user: User, resource: Resource, description: str) -> None:
    """Emptying a description hands it back to the job."""
    require(user, resource.page.group, Level.EDIT)
    if len(description) > LONGEST_DESCRIPTION:
        raise ValidationError(_("A description holds at most %(count)s characters.") % {"count": LONGEST_DESCRIPTION})
    resource.description = description.replace("\r\n", "\n").strip()
    resource.described_by_person = bool(resource.description)
    resource.save(update_fields=["description", "described_by_person"])


@transaction.atomic
def adopt(page: Page, folder: str, name: str) -> Resource | None:
    """The row of a file that is on disk, made if the file came by other means than an upload."""
    lock_group(page.group_id)
    path = PurePosixPath(folder, name)
    file = storage.locate(page.pk, str(path), page.mount)
    if "/" in name or ".." in path.parts or not file.is_file():
        return None
    for parent in path.parents[:-1]:
        above = "/".join(parent.parts[:-1])
        page.resources.get_or_create(folder=above, name=parent.name, defaults={"kind": Resource.Kind.FOLDER})
    resource, created = page.resources.get_or_create(folder=folder, name=name, defaults={"size": file.stat().st_size})
    if created:
        signals.files_changed.send(Page, page=page)
    return resource


def note_new_content(resource: Resource, size: int) -> None:
    """Whatever was made from the file is to be made again."""
    resource.size, resource.modified, resource.thumbnail = size, timezone.now(), None
    resource.save(update_fields=["size", "modified", "thumbnail"])
    ResourceText.objects.filter(resource=resource).delete()
    signals.files_changed.send(Page, page=resource.page)


def save_row(resource: Resource) -> None:
    if len(resource.path.encode()) > storage.LONGEST_PATH:
        raise ValidationError(_("These folders are nested too deeply."))
    try:
        with transaction.atomic():
            resource.save()
    except IntegrityError:
        raise name_taken(resource.name) from None


def is_taken(page: Page, folder: str, name: str) -> bool:
    on_disk = os.path.lexists(storage.locate(page.pk, folder) / name)
    return on_disk or page.resources.filter(folder=folder, name=name).exists()


def require_free(page: Page, folder: str, name: str) -> None:
    if is_taken(page, folder, name):
        with suppress(SuspiciousFileOperation):
            adopt(page, folder, name)  # So that a file which is in the way can also be seen.
        raise name_taken(name)


def _former_names(page: Page, folder: str) -> set[str]:
    """Names that a text may still use for files that have since been renamed, moved or trashed."""
    paths = (path.rpartition("/") for path in FormerPath.objects.filter(page=page).values_list("path", flat=True))
    trashed = Resource.with_trash.filter(page=page, folder=folder).exclude(trashed=None)
    return {name for parent, _slash, name in paths if parent == folder} | set(trashed.values_list("name", flat=True))


def free_name(page: Page, folder: str, name: str, avoided: Container[str] = ()) -> str:
    path = PurePosixPath(name)
    numbered = (storage.clean_name(f"{path.stem} ({number}){path.suffix}") for number in itertools.count(2))
    names = (free for free in itertools.chain([name], numbered) if free not in avoided)
    return next(free for free in names if not is_taken(page, folder, free))


def name_taken(name: str) -> ValidationError:
    return ValidationError(_("This folder already has something named “%(name)s”.") % {"name": name})
