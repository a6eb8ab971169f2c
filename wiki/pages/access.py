from django.http import Http404, HttpRequest

from wiki.groups.access import require, standing_in
from wiki.groups.models import Level
from wiki.pages.models import Page
from wiki.types import Reader


def access_page(user: Reader, slug: str, page_slug: str, *, to_edit: bool = False) -> Page:
    """A page answers to every address that it has had. Its text is loaded only if asked for."""
    pages = Page.objects.visible_to(user).filter(group__slug=slug).select_related("group")
    pages = pages if to_edit else pages.defer("text")
    page = pages.filter(slug=page_slug).first() or pages.filter(former_names__slug=page_slug).first()
    if page is None:
        raise Http404
    if to_edit:
        require(user, page.group, Level.EDIT)
    return page


def page_context(request: HttpRequest, page: Page) -> dict[str, object]:
    """What `wiki/pages/base.html` needs."""
    return {"page": page, "group": page.group, "standing": standing_in(request.user, page.group)}
