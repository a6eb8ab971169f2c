from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from wiki.groups.models import Group
from wiki.pages.front import front_page_of
from wiki.pages.models import Page
from wiki.pages.navigation import Navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def front_page(context: template.Context, group: Group) -> Page | None:
    """The page that the group opens on, unless the view has already given it as `front`."""
    return context["front"] if "front" in context else front_page_of(group)


@register.simple_tag(takes_context=True)
def navigation_for(context: template.Context, page: Page) -> Navigation:
    """The page's place in the tree, unless the view has already given it as `navigation`."""
    return context.get("navigation") or Navigation(page)


@register.simple_tag
@cache
def page_icon(name: str) -> SafeString:
    sprite = static("wiki/page-icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)
