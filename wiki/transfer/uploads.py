"""Takes an export that a member uploads, and queues its import."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from jobrunner.tasks import run_soon
from wiki.accounts import rates
from wiki.core import conf
from wiki.core.files import write_atomically
from wiki.core.types import User
from wiki.resources.storage import clean_name
from wiki.transfer.models import UploadedExport

State = UploadedExport.State
MOST_UNFINISHED = 3  # For one member.


def upload(user: User, content: File, token: UUID, name: str = "") -> UploadedExport:
    if earlier := UploadedExport.objects.filter(user=user, token=token).first():
        return earlier
    if content.size > (largest := min(conf.max_upload_bytes(), conf.group_quota_bytes())):
        raise ValidationError(_("The file is larger than %(size)s.") % {"size": filesizeformat(largest)})
    if UploadedExport.objects.filter(user=user, state__in=[State.WAITING, State.RUNNING]).count() >= MOST_UNFINISHED:
        raise ValidationError(_("Wait until one of your other imports has finished."))
    rates.spend(user, "group")
    export = UploadedExport(user=user, token=token, name=name, file_name=clean_name(content.name or "export"))
    write_atomically(export.file, content.chunks())
    with transaction.atomic():
        export, _is_new = UploadedExport.objects.get_or_create(
            user=user, token=token, defaults={"name": name, "file_name": export.file_name}
        )
        run_soon("imports")
    return export


def personal_data(user: User) -> dict[str, Iterable[Any]]:
    return {"imports": UploadedExport.objects.filter(user=user).values("file_name", "state", "created")}
