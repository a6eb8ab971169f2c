"""Reading and rewriting text files."""

import hashlib

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.core.files import SERVED, staged
from wiki.core.types import User
from wiki.markup.sheets import decode
from wiki.pages.models import Page
from wiki.resources import actions, quotas, storage, trash
from wiki.resources.access import require_writable
from wiki.resources.models import Resource, media_type_of
from wiki.resources.organising import rearranging, require_unmoved

LARGEST = 1024 * 1024


class ChangedMeanwhile(Exception):
    pass


def content_of(resource: Resource) -> bytes | None:
    """Return a text file's bytes, or None if it is missing, too large to show, or not text."""
    file = resource.reachable_file() if resource.medium == "text" else None
    return file.read_bytes() if file and file.stat().st_size <= LARGEST else None


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def create(user: User, page: Page, folder: str, *, name: str, text: str) -> Resource:
    name = storage.clean_name(name if "." in name else f"{name}.txt")
    if not media_type_of(name).startswith("text/"):
        raise ValidationError({"name": _("Give the name of a text file, such as notes.txt or scores.csv.")})
    return actions.upload(user, page, folder, ContentFile(_encoded(text, "\n"), name))


def rewrite(user: User, resource: Resource, *, text: str, version: str) -> None:
    """Replace the content whose `version_of` is `version`. The file keeps its line endings, and becomes UTF-8.

    The earlier content goes to the trash.
    """
    require_writable(user, resource.page)
    rates.spend(user, "edit")
    with rearranging(resource.page):
        require_unmoved(resource)
        old = content_of(resource)
        if old is None or version_of(old) != version:
            raise ChangedMeanwhile
        content = _encoded(text, "\r\n" if "\r\n" in decode(old) else "\n")
        if content == old:
            return
        quotas.require_room(resource.page.group, len(content))
        trash.keep_version(resource, old)
        with staged(storage.staging_folder(), [content], mode=SERVED) as temporary:
            actions.note_new_content(resource, len(content))
            temporary.replace(resource.file)


def _encoded(text: str, newline: str) -> bytes:
    content = text.replace("\r\n", "\n").replace("\n", newline).encode()
    if len(content) > LARGEST:
        raise ValidationError({"text": _("A text file edited here holds at most 1 MB.")})
    return content
