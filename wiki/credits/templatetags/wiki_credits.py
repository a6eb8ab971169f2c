from django import template

from wiki.core.http import is_view
from wiki.credits import ads
from wiki.credits.models import Ad

register = template.Library()


@register.simple_tag(takes_context=True)
def ad_for(context: template.Context, query: str) -> Ad | None:
    ad = ads.draw(query)
    if ad and is_view(context["request"]):
        ads.count(ad, "showings")
    return ad
