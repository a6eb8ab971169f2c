from django import template
from django.http import HttpRequest

from wiki.site.refusals import Unsaved

register = template.Library()


@register.filter
def unsaved(request: HttpRequest) -> Unsaved:
    return Unsaved.of(request)
