"""Files that wait for a text that is not saved yet, in `staged/<user>/<token>/<name>`. Only their owner has them."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.files import File as Content
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.core import conf
from wiki.core.addresses import address
from wiki.core.files import SERVED, chunks_of, staged
from wiki.core.types import Reader, User
from wiki.markup.resolver import File
from wiki.pages import attached

KEPT_FOR = timedelta(days=14)
MOST_BYTES = 4 * 1024**3  # For each member.
TOKEN = re.compile("[0-9a-f]{32}")


class StagedFile(Content):
    """Stands wherever an uploaded file does."""

    def __init__(self, path: Path) -> None:
        super().__init__(None, path.name)
        self.path, self.token, self.size = path, path.parent.name, path.stat().st_size

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        return chunks_of(self.path)

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


def _root() -> Path:
    return conf.data_folder() / "staged"


def require_room(user: User, size: int) -> None:
    held = sum(path.stat().st_size for path in _root().glob(f"{user.pk}/*/*"))
    limit = min(MOST_BYTES, conf.max_upload_bytes())
    if size > limit or held + size > MOST_BYTES:
        message = _("Files that are not saved yet may take up %(limit)s. Add larger ones to a page once it is saved.")
        raise ValidationError(message % {"limit": filesizeformat(limit)})


def stage(user: User, content: Content) -> StagedFile:
    name = attached.keeper.clean_name(content.name or "")
    require_room(user, content.size)
    rates.spend(user, "upload")
    path = _root() / str(user.pk) / uuid4().hex / name
    try:
        with staged(_root(), content.chunks(), mode=SERVED) as temporary:
            path.parent.mkdir(parents=True)
            temporary.rename(path)
    except OSError as error:
        reason = {"name": name, "reason": error.strerror or error}
        raise ValidationError(_("“%(name)s” could not be stored: %(reason)s.") % reason) from error
    file = StagedFile(path)
    if file.size != content.size:
        file.discard()
        raise ValidationError(_("“%(name)s” did not arrive whole. Try again.") % {"name": name})
    return file


def find(user: Reader, tokens: Iterable[str]) -> list[StagedFile]:
    """Return those of the user's files that are still there."""
    folders = (_root() / str(user.pk) / token for token in dict.fromkeys(tokens) if TOKEN.fullmatch(token))
    return [StagedFile(path) for folder in folders for path in folder.glob("*")]


def for_embedding(files: Iterable[StagedFile]) -> dict[str, File]:
    return {file.path.name: attached.keeper.loose_file(file.path, address("wiki:staged", file.token)) for file in files}


def discard_all(user: User) -> None:
    shutil.rmtree(_root() / str(user.pk), ignore_errors=True)


def remove_abandoned() -> None:
    oldest = time.time() - KEPT_FOR.total_seconds()
    for folder in _root().glob("*/*"):
        if folder.stat().st_mtime < oldest:
            shutil.rmtree(folder, ignore_errors=True)
    for interrupted in _root().glob(".*.part"):
        if interrupted.stat().st_mtime < oldest:
            interrupted.unlink()
