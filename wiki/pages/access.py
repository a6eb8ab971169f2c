from django.db.models import QuerySet
from django.http import HttpRequest

from precompiled import precompiled
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.access import require, standing_in
from wiki.groups.models import Level
from wiki.pages.models import Page


def access_page(user: Reader, slug: str, page_slug: str, *, to_edit: bool = False) -> Page:
    """A page answers to every address that it has had. Its text is loaded only if asked for."""
    address = (user, slug.replace("\0", " "), page_slug.replace("\0", " "), to_edit)
    page = sole(_page(*address, False) or _page(*address, True))
    if to_edit:
        require(user, page.group, Level.EDIT)
    return page


def page_context(request: HttpRequest, page: Page) -> dict[str, object]:
    """What `wiki/pages/base.html` needs."""
    return {"page": page, "group": page.group, "standing": standing_in(request.user, page.group)}


@precompiled
def _page(user: Reader, slug: str, page_slug: str, with_text: bool, formerly: bool) -> QuerySet:
    named = {"former_names__slug" if formerly else "slug": page_slug}
    pages = Page.objects.visible_to(user).filter(group__slug=slug, **named).select_related("group").order_by("pk")
    return pages if with_text else pages.defer("text")
