"""Reads what `exporting` wrote. The manifest may have been changed since, so nothing in it is trusted."""

from pathlib import Path

import pydantic
from django.contrib.auth import get_user_model
from django.utils import timezone

from wiki.markup.sheets import decode
from wiki.resources.models import Resource
from wiki.transfer import records
from wiki.transfer.archives import TransferError, is_file_in, walk
from wiki.transfer.exporting import MANIFEST
from wiki.transfer.loading.people import key_of
from wiki.transfer.report import Report

# No file may grant a password, an address, power or credits.
NAMES = {"key", "username", "first_name", "last_name", "display_name"}


def read(top: Path, key: str, report: Report) -> records.Site:
    try:
        export = records.Export.model_validate_json((top / MANIFEST).read_text("utf-8-sig"))
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise TransferError(f"{MANIFEST} is damaged, or from a newer Waypost: {place} {first['msg']}.") from error
    except (OSError, UnicodeError) as error:
        raise TransferError(f"{MANIFEST} cannot be read: {error}") from error
    group = export.group
    group.key += f" {key}"
    group.picture = top / group.picture if group.picture and is_file_in(top / group.picture, top) else None
    for page in group.pages:
        _take_edits(page, top)
        page.files = _located(page.files, top, report)
    for thread in group.threads:
        for post in thread.posts:
            post.files, post.votes = _located(post.files, top, report), {}
    keys = [post.key for thread in group.threads for post in thread.posts]
    if len(keys) != len(set(keys)):
        raise TransferError(f"{MANIFEST} is damaged: two posts have one key.")
    _note_strays(group, top, report)
    if not _is_here(group.owner):  # Their stand-in could not sign in.
        group.owner = ""
    people = [records.Person(**person.model_dump(include=NAMES), stand_in=True) for person in export.people]
    return records.Site(source="export", people=people, groups=[group])


def _note_strays(group: records.Group, top: Path, report: Report) -> None:
    listed = {top / page.source for page in group.pages if page.source}
    listed |= {file.source for page in group.pages for file in page.files if file.source}
    for path in (*walk(top / "pages", "."), *walk(top / "media", ".")):
        if path not in listed and not path.is_dir():
            report.note(path.relative_to(top), f"is not listed in {MANIFEST}")


def _is_here(person: str) -> bool:
    return any(key_of(user) == person for user in get_user_model()._default_manager.iterator())


def _take_edits(page: records.Page, top: Path) -> None:
    """A page whose file was edited gets one more revision."""
    if page.source and is_file_in(top / page.source, top):
        content, latest = (top / page.source).read_bytes(), page.revisions[-1]
        if content != latest.text.encode():
            text = decode(content).removeprefix("\ufeff")
            edited = records.Revision(text=text, format=latest.format, created=timezone.now())
            page.revisions += [edited] if edited.text != latest.text else []


def _located(files: list[records.File], top: Path, report: Report) -> list[records.File]:
    def inside(path: Path | None) -> Path | None:
        return top / path if path and is_file_in(top / path, top) else None

    found = []
    for file in files:
        is_file = file.kind == Resource.Kind.FILE
        file.source, file.poster = inside(file.source) if is_file else None, inside(file.poster)
        if is_file and not file.source:
            report.note(file.path, "is not in the export")
        else:
            found.append(file)
    return found
