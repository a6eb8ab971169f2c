from functools import partial
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from precompiled import counted, precompiled
from wiki import signals
from wiki.core import conf
from wiki.core.http import paged, paged_by
from wiki.pages.models import Page
from wiki.resources import mounts, scans, storage, subtitles
from wiki.resources.access import require_folder
from wiki.resources.models import Resource, folder_url, is_within, sortable

LAYOUTS = {"grid": _("Grid"), "list": _("List"), "detail": _("Detail")}
SORTS = {
    "name": (_("Name"), ("kind", "sort_name")),
    "-name": (_("Name, from Z"), ("kind", "-sort_name")),
    "-modified": (_("Newest"), ("kind", "-modified")),
    "modified": (_("Oldest"), ("kind", "modified")),
    "-size": (_("Largest"), ("kind", "-size")),
    "size": (_("Smallest"), ("kind", "size")),
}
PER_PAGE = 48
SEARCHED_FOR_NEIGHBOUR = 8
LEADS_TO = {"audio": ("audio",), "image": ("image", "video"), "video": ("image", "video")}
COLUMNS = ("page", "folder", "name", "kind", "size", "modified", "poster", "thumbnail", "description")


def folder_context(request: HttpRequest, page: Page) -> dict[str, object]:
    """What `wiki/resources/files.html` needs to show the folder that the request names."""
    folder, layout = request.GET.get("folder", ""), request.GET.get("view")
    sort = request.GET.get("sort", "") if request.GET.get("sort") in SORTS else "name"
    wanted = request.GET.get("q", "").replace("\0", "").strip()
    require_folder(page, folder)
    if wanted:
        rows = _rows(page).filter(Q(name__icontains=wanted) | Q(sort_name__contains=sortable(wanted)))
        rows = rows.filter(is_within(folder)) if folder else rows
        resources = paged(request, rows.order_by(*SORTS[sort][1], "pk"), PER_PAGE)
    else:
        resources = paged_by(request, _count(page, folder), partial(_shown, page, folder, SORTS[sort][1]), PER_PAGE)
    for resource in resources:
        resource.page = page
    signals.folder_visited.send(Page, page=page, folder=folder, shown=list(resources))
    choices = urlencode({name: request.GET[name] for name in ("view", "sort") if name in request.GET})
    return mount_context(page) | {
        "folder": folder,
        "trail": trail_of(page, folder),
        "top_url": folder_url(page, ""),
        "choices": choices,  # Links to other folders carry them on.
        "layout": layout if layout in LAYOUTS else "grid" if page.is_media_list else "list",
        "layouts": LAYOUTS,
        "sort": sort,
        "sorts": [(name, label) for name, (label, _columns) in SORTS.items()],
        "wanted": wanted,
        "resources": resources,
        "can_mount": page.is_media_list and bool(conf.mount_roots()),
        "largest_upload": conf.max_upload_bytes(),
    }


def mount_context(page: Page) -> dict[str, object]:
    """What `wiki/resources/mount_state.html` needs."""
    if not page.mount:
        return {}
    if page.mount == storage.DETACHING:
        return {"is_detaching": True}
    if not mounts.is_available(page):
        return {"mount_is_missing": True}
    if (scan := scans.last_of(page)).state:
        return {"scan": scan}
    return {"is_scanning": True, "files_found": _rows(page).filter(kind=Resource.Kind.FILE).count()}


def _rows(page: Page) -> QuerySet:
    """The page is known to be outside the trash, and without that join a count reads only an index."""
    return Resource.with_trash.filter(page=page, trashed=None)


@counted
def _count(page: Page, folder: str) -> QuerySet:
    return _rows(page).filter(folder=folder)


@precompiled
def _shown(page: Page, folder: str, order: tuple[str, ...], places: range) -> QuerySet:
    return _rows(page).filter(folder=folder).only(*COLUMNS).order_by(*order, "pk")[places.start : places.stop]


def trail_of(page: Page, folder: str) -> list[tuple[str, str]]:
    names = folder.split("/") if folder else []
    return [(name, folder_url(page, "/".join(names[:depth]))) for depth, name in enumerate(names, 1)]


def neighbours(resource: Resource) -> tuple[Resource | None, Resource | None]:
    """The files before and after it in its folder, by name. Media pass over the notes and such between them."""
    rows = resource.page.resources.filter(folder=resource.folder, kind=resource.kind).exclude(subtitles.IS_SUBTITLES)
    name, pk = resource.sort_name, resource.pk
    before = rows.filter(sort_name__lte=name).exclude(sort_name=name, pk__gte=pk).order_by("-sort_name", "-pk")
    after = rows.filter(sort_name__gte=name).exclude(sort_name=name, pk__lte=pk).order_by("sort_name", "pk")

    def nearest(others: QuerySet[Resource]) -> Resource | None:
        near = list(others.defer("description")[:SEARCHED_FOR_NEIGHBOUR])
        return min(near, key=lambda row: row.medium not in LEADS_TO.get(resource.medium, ()), default=None)

    return nearest(before), nearest(after)
