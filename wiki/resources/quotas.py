import shutil
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from wiki.core import conf
from wiki.groups.models import Group
from wiki.resources import storage
from wiki.resources.models import Resource

DISK_RESERVE = 100 * 1024**2  # Left for the database.


class Quota(NamedTuple):
    used: int
    limit: int


def quota_of(group: Group) -> Quota:
    """The trash counts. Server folders do not."""
    used = Resource.with_trash.filter(page__group=group, page__mount="").aggregate(used=Sum("size", default=0))["used"]
    return Quota(used, conf.group_quota_bytes())


def require_room(group: Group, size: int) -> None:
    used, limit = quota_of(group)
    if used + size > limit:
        message = _("This group's files would pass its quota of %(limit)s. Emptying the trash may make room.")
        raise ValidationError(message % {"limit": filesizeformat(limit)})
    storage.staging_folder().mkdir(parents=True, exist_ok=True)
    if size and size + DISK_RESERVE > shutil.disk_usage(storage.staging_folder()).free:
        raise ValidationError(_("The server's disk has no room for this."))
