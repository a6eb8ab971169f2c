from django import template

from media_jobs.sources.models import Source

register = template.Library()


@register.simple_tag
def lookup_sites() -> str:
    return ", ".join(f"{source.name} ({source.host})" for source in Source.objects.only("name", "url"))
