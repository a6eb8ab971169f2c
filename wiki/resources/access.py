from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources.models import Resource


def access_resource(user: Reader, pk: int) -> Resource:
    return sole(_resource(user, pk))


@precompiled
def _resource(user: Reader, pk: int) -> QuerySet:
    resources = Resource.objects.visible_to(user).items().filter(pk=pk)
    return resources.select_related("page__group").defer("page__text", "page__html")


def require_folder(page: Page, folder: str) -> Resource | None:
    """Return the folder's row. The page's top folder has none."""
    if not folder:
        return None
    if "\0" in folder or folder.startswith("/"):
        raise Http404
    parent, _slash, name = folder.rpartition("/")
    return sole(list(page.resources.filter(folder=parent, name=name, kind=Resource.Kind.FOLDER)))


def lock_files(*pages: Page) -> None:
    """Take the lock of every write to these pages' files, and read again whether each shows a server folder."""
    for group_id in sorted({page.group_id for page in pages}):
        lock_group(group_id)
    mounts = dict(Page.objects.filter(pk__in={page.pk for page in pages}).values_list("pk", "mount"))
    for page in pages:
        if page.pk not in mounts:
            raise ValidationError(_("Someone has just deleted “%(title)s”.") % {"title": page.title})
        page.mount = mounts[page.pk]


def require_writable(user: Reader, page: Page) -> None:
    require(user, page.group, Level.EDIT)
    if page.mount:
        raise ValidationError(_("These files are in a server folder, which is read-only here."))
