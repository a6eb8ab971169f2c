from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.resources.models import Resource


def access_resource(user: Reader, pk: int) -> Resource:
    return sole(_resource(user, pk))


@precompiled
def _resource(user: Reader, pk: int) -> QuerySet:
    resources = Resource.objects.visible_to(user).items().filter(pk=pk)
    return resources.select_related("page__group").defer("page__text", "page__html")


def require_folder(page: Page, folder: str) -> None:
    if not folder:
        return
    parent, _, name = folder.rpartition("/")
    rows = page.resources.filter(folder=parent, name=name, kind=Resource.Kind.FOLDER)
    if "\0" in folder or folder.startswith("/") or not rows.exists():
        raise Http404


def require_writable(user: Reader, page: Page) -> None:
    require(user, page.group, Level.EDIT)
    if page.mount:
        raise ValidationError(_("These files are in a server folder, which is read-only here."))
