from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import IntegrityError, transaction
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from wiki import conf, signals
from wiki.files import staged
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources import storage
from wiki.resources.access import require_folder
from wiki.resources.models import LONGEST_DESCRIPTION, Resource
from wiki.types import User


def upload(user: User, page: Page, folder: str, content: File) -> Resource:
    """The file is copied before the transaction starts, so that a large one holds up no other writer."""
    require(user, page.group, Level.EDIT)
    if content.size > conf.max_upload_bytes():
        sizes = {"name": content.name, "limit": filesizeformat(conf.max_upload_bytes())}
        raise ValidationError(_("“%(name)s” is larger than the limit of %(limit)s.") % sizes)
    with staged(storage.staging_folder(), content.chunks()) as temporary, transaction.atomic():
        resource = _add_row(user, page, folder, content.name or "", Resource.Kind.FILE, content.size)
        if resource.file.exists():
            raise _name_taken(resource.name)
        resource.file.parent.mkdir(parents=True, exist_ok=True)
        temporary.rename(resource.file)
    signals.folder_visited.send(Page, page=page, folder=folder)
    return resource


@transaction.atomic
def create_folder(user: User, page: Page, folder: str, name: str) -> Resource:
    require(user, page.group, Level.EDIT)
    resource = _add_row(user, page, folder, name, Resource.Kind.FOLDER, 0)
    if resource.file.is_file():
        raise _name_taken(resource.name)
    resource.file.mkdir(parents=True, exist_ok=True)
    return resource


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
    path = PurePosixPath(folder, name)
    file = storage.locate(page.pk, str(path))
    if "/" in name or not file.is_file():
        return None
    for parent in path.parents[:-1]:
        above = "/".join(parent.parts[:-1])
        page.resources.get_or_create(folder=above, name=parent.name, defaults={"kind": Resource.Kind.FOLDER})
    return page.resources.get_or_create(folder=folder, name=name, defaults={"size": file.stat().st_size})[0]


def _add_row(user: User, page: Page, folder: str, name: str, kind: int, size: int) -> Resource:
    require_folder(page, folder)
    resource = Resource(page=page, folder=folder, name=storage.clean_name(name), kind=kind, size=size, author=user)
    if len(resource.path.encode()) > storage.LONGEST_PATH:
        raise ValidationError(_("These folders are nested too deeply."))
    try:
        resource.save()
    except IntegrityError:
        raise _name_taken(resource.name) from None
    return resource


def _name_taken(name: str) -> ValidationError:
    return ValidationError(_("This folder already has something named “%(name)s”.") % {"name": name})
