"""A page's resources and a post's attachments. Each is copied before its transaction, to hold up no other writer."""

import filecmp
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import transaction

from wiki import signals
from wiki.core.files import chunks_of, staged
from wiki.pages.models import Page
from wiki.resources import artwork, quotas, storage
from wiki.resources.actions import is_taken, name_taken, save_row
from wiki.resources.models import LONGEST_DESCRIPTION, Resource
from wiki.threads.models import Attachment
from wiki.transfer import records
from wiki.transfer.loading.target import Target


def add_resources(target: Target, page: Page, record: records.Page) -> None:
    new = {}
    for file in record.files:
        if not (made := target.made("file", key := f"{page.pk}/{file.path}")):
            new[key] = file
        elif _differs(file, Resource.objects.filter(pk=made.item_id).first()):
            target.note(f"{page.title} / {file.path}", "differs from the copy here, which is left as it is")
    for key, file in new.items():
        with _noting_failure(target, f"{page.title} / {file.path}"):
            with _copy_of(target, file) as copy, transaction.atomic():
                resource = _add_row(target, page, file)
                _put(copy, resource.file)
                target.record("file", {key: resource.pk})
                if file.credit:
                    signals.credit_imported.send(Resource, resource=resource, credit=file.credit)
            if file.poster and not target.dry_run:
                artwork.set_poster(resource, file.poster.read_bytes())
    if new and not target.dry_run:
        signals.files_changed.send(Page, page=page)


def add_attachments(target: Target, post_id: int, record: records.Post) -> None:
    for file in record.files:
        if file.source and not target.made("attachment", key := f"{post_id}/{file.path}"):
            with _noting_failure(target, file.path), _copy_of(target, file) as copy, transaction.atomic():
                name = storage.clean_name(file.path.rpartition("/")[2])
                attachment = Attachment.objects.create(post_id=post_id, name=name, size=file.source.stat().st_size)
                _put(copy, attachment.file)
                target.record("attachment", {key: attachment.pk})


def _differs(file: records.File, copy: Resource | None) -> bool:
    if not (file.source and copy and copy.file.is_file()):
        return False
    untouched = (copy.size, copy.modified) == (file.source.stat().st_size, file.modified)
    return not (untouched or filecmp.cmp(file.source, copy.file, shallow=False))


def _add_row(target: Target, page: Page, file: records.File) -> Resource:
    *parents, name = map(storage.clean_name, file.path.split("/"))
    if page.mount or not storage.is_storable(file.path):
        raise ValidationError("its folder is read-only, or nested too deeply")
    rows, folder = Resource.with_trash.filter(page=page, trashed=None), ""
    for parent in parents:
        defaults = {"kind": Resource.Kind.FOLDER}
        above, _created = rows.get_or_create(page=page, folder=folder, name=parent, defaults=defaults)
        if not above.is_folder:
            raise name_taken(parent)
        folder = above.path
    if is_taken(page, folder, name):
        raise name_taken(name)
    resource = Resource(
        page=page,
        folder=folder,
        name=name,
        size=file.source.stat().st_size if file.source else 0,
        author=target.accounts.get(file.author),
        description=file.description[:LONGEST_DESCRIPTION],
        **file.model_dump(include={"kind", "described_by_person", "created", "modified"}),
    )
    save_row(resource)
    if resource.is_folder and not target.dry_run:
        resource.file.mkdir(parents=True, exist_ok=True)
    return resource


@contextmanager
def _noting_failure(target: Target, subject: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        target.note(subject, " ".join(error.messages))
    except OSError as error:
        target.note(subject, error.strerror or str(error))


@contextmanager
def _copy_of(target: Target, file: records.File) -> Iterator[Path | None]:
    if file.source:
        quotas.require_room(target.group, file.source.stat().st_size)
    if not file.source or target.dry_run:
        yield None
        return
    with staged(storage.staging_folder(), chunks_of(file.source)) as copy:
        yield copy


def _put(copy: Path | None, place: Path) -> None:
    if copy:
        place.parent.mkdir(parents=True, exist_ok=True)
        copy.chmod(0o644)  # For nginx.
        copy.rename(place)
