from django.shortcuts import get_object_or_404

from wiki.pages.models import Page
from wiki.types import Reader


def access_page(user: Reader, slug: str, page_slug: str) -> Page:
    return get_object_or_404(Page.objects.visible_to(user).select_related("group"), group__slug=slug, slug=page_slug)
