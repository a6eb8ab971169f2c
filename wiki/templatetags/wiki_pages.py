from django import template

from wiki.groups.models import Group
from wiki.pages.front import front_page_of
from wiki.pages.models import Page

register = template.Library()


@register.simple_tag(takes_context=True)
def front_page(context: template.Context, group: Group) -> Page | None:
    """The page that the group opens on, unless the view has already given it as `front`."""
    return context["front"] if "front" in context else front_page_of(group)
