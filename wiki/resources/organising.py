"""Renaming, moving and copying, many at a time. A clash of names refuses the whole request."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from posixpath import splitext

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from wiki import signals
from wiki.core.types import User
from wiki.pages.models import Page
from wiki.resources import actions, artwork, quotas, storage
from wiki.resources.access import lock_files, require_folder, require_writable
from wiki.resources.models import CBZ, EPUB, UNKNOWN_TYPE, FormerPath, Resource, media_type_of

EXTENSION = re.compile(r"\.\d?[a-zA-Z][a-zA-Z\d]{0,7}")


@contextmanager
def rearranging(*pages: Page) -> Iterator[ExitStack]:
    """A transaction over these pages' files. If it fails, whatever `shift` moved on disk is moved back."""
    with ExitStack() as undo:
        with transaction.atomic():
            lock_files(*pages)
            yield undo
            for page in set(pages):
                signals.files_changed.send(Page, page=page)
        undo.pop_all()


def shift(source: Path, target: Path, undo: ExitStack) -> None:
    if source.exists():  # A catalogue entry has no file.
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)
        undo.callback(target.rename, source)


def rename(user: User, names: Mapping[Resource, str]) -> None:
    with rearranging(*(resource.page for resource in names)) as undo:
        for resource, name in names.items():
            _relocate(user, resource, resource.page, resource.folder, _with_extension(resource, name), undo)


def _with_extension(resource: Resource, name: str) -> str:
    """A file keeps its extension unless the new name has another. "Mr.Bean" is taken for a film's whole title."""
    name, extension = storage.clean_name(name), splitext(resource.name)[1]
    if not resource.has_file or not EXTENSION.fullmatch(extension) or media_type_of(name) != UNKNOWN_TYPE:
        return name
    is_media = resource.medium in ("video", "audio", "image") or resource.media_type in (EPUB, CBZ)
    has_extension = EXTENSION.fullmatch(splitext(name)[1]) and not is_media
    return name if has_extension else storage.clean_name(name + extension)


def move(user: User, resources: Sequence[Resource], page: Page, folder: str) -> None:
    with rearranging(page, *(resource.page for resource in resources)) as undo:
        _check_target(user, resources, page, folder)
        for resource in resources:
            _relocate(user, resource, page, folder, resource.name, undo)


def copy(user: User, resources: Sequence[Resource], page: Page, folder: str) -> None:
    """A copy in its original's own folder gets a number. Each file is stored by itself, as an upload is."""
    _check_target(user, resources, page, folder)
    names = {}
    for resource in resources:
        beside = (resource.page, resource.folder) == (page, folder)
        names[resource] = actions.free_name(page, folder, resource.name) if beside else resource.name
        actions.require_free(page, folder, names[resource])
    quotas.require_room(page.group, sum(row.size for top in resources for row in [top, *top.contents()]))
    for resource, name in names.items():
        inside = list(resource.contents().order_by("folder"))
        folders = {resource.path: _copy_one(user, resource, page, folder, name).path}
        for row in inside:
            folders[row.path] = _copy_one(user, row, page, folders[row.folder], row.name).path


def _check_target(user: User, resources: Sequence[Resource], page: Page, folder: str) -> None:
    require_writable(user, page)
    try:
        require_folder(page, folder)
    except Http404:
        raise _moved_meanwhile(folder) from None
    for resource in resources:
        if resource.page.group_id != page.group_id:
            raise ValidationError(_("Files stay within their group."))
        if resource.page == page and f"{folder}/".startswith(f"{resource.path}/"):
            raise ValidationError(_("A folder cannot go inside itself."))


def require_unmoved(resource: Resource) -> None:
    if not resource.page.resources.filter(pk=resource.pk, folder=resource.folder, name=resource.name).exists():
        raise _moved_meanwhile(resource.name)


def _moved_meanwhile(name: str) -> ValidationError:
    return ValidationError(_("Someone has just moved or deleted “%(name)s”.") % {"name": name})


def _relocate(user: User, resource: Resource, page: Page, folder: str, name: str, undo: ExitStack) -> None:
    require_writable(user, resource.page)
    require_unmoved(resource)
    if (page, folder, name) == (resource.page, resource.folder, resource.name):
        return
    actions.require_free(page, folder, name)
    moved = Resource.objects.get(pk=resource.pk)
    moved.page, moved.folder, moved.name = page, folder, name
    inside = list(resource.contents())
    files = (row for row in (resource, *inside) if not row.is_folder)
    FormerPath.objects.bulk_create(FormerPath(resource=row, page=resource.page, path=row.path) for row in files)
    actions.save_row(moved)
    for row in inside:
        row.page, row.folder = page, moved.path + row.folder.removeprefix(resource.path)
        actions.save_row(row)
    if moved.media_type != resource.media_type:
        actions.note_new_content(moved, moved.size)
    shift(resource.file, moved.file, undo)


def _copy_one(user: User, original: Resource, page: Page, folder: str, name: str) -> Resource:
    if original.is_folder:
        return actions.create_folder(user, page, folder, name)
    if not original.has_file:
        made = Resource(page=page, folder=folder, name=name, kind=original.kind, author=user)
    elif original.file.is_file():
        with original.file.open("rb") as stream:
            made = actions.upload(user, page, folder, File(stream, name))
    else:
        raise ValidationError(_("“%(name)s” is missing from the disk.") % {"name": original.name})
    made.description, made.described_by_person = original.description, original.described_by_person
    made.author = original.author  # Who alone may have a photo's location.
    if made.pk:
        made.save(update_fields=["description", "described_by_person", "author"])  # It may have been moved already.
    else:
        with rearranging(page):
            made.folder = actions.ensure_folders(user, page, folder)
            actions.save_row(made)
    if original.poster and artwork.picture_file(original).exists():
        artwork.store_poster(made, artwork.picture_file(original).read_bytes())
    for _receiver, credit in signals.credit_wanted.send(Resource, resource=original):
        if credit:
            signals.credit_imported.send(Resource, resource=made, credit=credit)
    return made
