from django.http import HttpRequest

from wiki import signals
from wiki.http import paged
from wiki.pages.models import Page
from wiki.resources.access import require_folder
from wiki.resources.models import folder_url

LAYOUTS = ("grid", "list", "detail")


def folder_context(request: HttpRequest, page: Page) -> dict[str, object]:
    """What `wiki/resources/folder.html` needs to show the folder that the request names."""
    folder, layout = request.GET.get("folder", ""), request.GET.get("view")
    require_folder(page, folder)
    signals.folder_visited.send(Page, page=page, folder=folder)
    names = folder.split("/") if folder else []
    return {
        "folder": folder,
        "trail": [(name, folder_url(page, "/".join(names[:depth]))) for depth, name in enumerate(names, 1)],
        "top_url": folder_url(page, ""),
        "layout": layout if layout in LAYOUTS else "grid" if page.is_media_list else "list",
        "resources": paged(request, page.resources.filter(folder=folder).order_by("kind", "name"), 48),
    }
