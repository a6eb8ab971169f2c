import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.core.files import staged
from wiki.core.types import User
from wiki.resources import storage
from wiki.threads.models import Attachment, Post

MOST_FILES = 10
LARGEST_FILE = 100 * 1024**2

Staged = list[tuple[str, Path]]


@contextmanager
def staged_files(files: Sequence[File]) -> Iterator[Staged]:
    """Copies of the files, made before any transaction starts so that they hold up no other writer."""
    if len(files) > MOST_FILES or any(file.size > LARGEST_FILE for file in files):
        limits = {"count": MOST_FILES, "size": filesizeformat(LARGEST_FILE)}
        raise ValidationError({"files": _("A post takes up to %(count)s files of %(size)s each.") % limits})
    with ExitStack() as stack:
        yield [
            (storage.clean_name(file.name or ""), stack.enter_context(staged(storage.staging_folder(), file.chunks())))
            for file in files
        ]


def attach(user: User, post: Post, files: Staged) -> None:
    for name, temporary in files:
        rates.spend(user, "upload")
        file = post.attachments.create(name=name, size=temporary.stat().st_size).file
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(temporary, file)


@receiver(post_delete, sender=Attachment, dispatch_uid="wiki.remove_attachment")
def remove_file(instance: Attachment, **kwargs: Any) -> None:
    transaction.on_commit(partial(shutil.rmtree, instance.file.parent, ignore_errors=True))
