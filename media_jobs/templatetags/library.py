from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from media_jobs.library import standing
from media_jobs.library.models import Part, Work
from wiki.core.addresses import address
from wiki.core.http import absolute_url
from wiki.models import Resource
from wiki.resources import descriptions
from wiki.templatetags.wiki import tint

register = template.Library()
register.simple_tag(standing.to_continue)
register.filter(standing.url_to_open)
register.filter(standing.name_of)


@register.filter
def cover(file: Resource | None, title: str) -> SafeString:
    """Show a work's picture, or else its title on a tinted ground. Artwork with no miniature yet is sent whole."""
    url = file.picture_url if file else ""
    if file and file.thumbnail is None and not url and file.medium == "image":
        url = address("wiki:resource_picture", file.pk)
    if url:
        return format_html('<img class="poster" src="{}" alt="" loading="lazy">', url)
    return format_html('<div class="poster lettered {}" aria-hidden="true"><span>{}</span></div>', tint(title), title)


@register.filter
def own_plot(part: Part, work: Work) -> str:
    """An episode's plot, unless it only repeats its show's."""
    plot = descriptions.summary(part.resource.description)
    return "" if work.kind != Work.Kind.SHOW or plot in work.summary else plot


@register.simple_tag
def opds_url(request: HttpRequest) -> str:
    return absolute_url(address("media_jobs:opds"), request)
