from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from precompiled import precompiled
from wiki.core.http import sole
from wiki.core.types import Reader
from wiki.groups.access import require, standing_in
from wiki.groups.models import Group, Level
from wiki.pages.models import FormerName, Page


def access_page(user: Reader, slug: str, page_slug: str, *, to_edit: bool = False) -> Page:
    """A page answers to every address that it has had, in any group. Its text is loaded only if asked for."""
    address = (user, slug.replace("\0", " "), page_slug.replace("\0", " "))
    page = sole(_page(*address, to_edit) or _page_formerly_at(*address))
    if to_edit:
        require(user, page.group, Level.EDIT)
    return page


def page_named_by(request: HttpRequest, parameter: str, group: Group) -> Page | None:
    """The group's page whose id is in a query parameter, if that is given."""
    if not (given := request.GET.get(parameter)):
        return None
    return get_object_or_404(group.pages.defer("html"), pk=int(given[:18]) if given.isdecimal() else 0)


def page_context(request: HttpRequest, page: Page) -> dict[str, object]:
    """What `wiki/pages/base.html` needs."""
    return {"page": page, "group": page.group, "standing": standing_in(request.user, page.group)}


@precompiled
def _page(user: Reader, slug: str, page_slug: str, with_text: bool) -> QuerySet:
    pages = Page.objects.visible_to(user).filter(group__slug=slug, slug=page_slug).select_related("group")
    return pages if with_text else pages.defer("text")


def _page_formerly_at(user: Reader, slug: str, page_slug: str) -> list[Page]:
    here = Q(left_group=None, page__group__slug=slug) | Q(left_group__slug=slug)
    names = FormerName.objects.filter(here, slug=page_slug)
    return list(
        Page.objects.visible_to(user).filter(pk__in=names.values("page")).select_related("group").order_by("pk")
    )
