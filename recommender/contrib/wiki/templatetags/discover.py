from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from recommender.contrib.wiki.discover import reading
from recommender.contrib.wiki.discover.models import DraftForecast, Tip
from wiki.models import Group

register = template.Library()
register.simple_tag(reading.similar_groups, name="similar_groups")

TRAITS = {
    "question": _("A question as the title"),
    "link": _("A link in the text"),
    "short_title": _("A title under 30 characters"),
    "long_title": _("A title over 60 characters"),
    "short_text": _("A text under 300 characters"),
    "long_text": _("A text over 1,500 characters"),
    "night": _("Posted between midnight and 6:00"),
    "morning": _("Posted between 6:00 and noon"),
    "afternoon": _("Posted between noon and 18:00"),
    "evening": _("Posted between 18:00 and midnight"),
    "weekend": _("Posted at the weekend"),
    "weekday": _("Posted on a weekday"),
    "word": _("“%(word)s” in the title"),
}


@register.filter
def percent(share: float) -> str:
    return f"{floatformat(100 * share, 1)}%"


@register.simple_tag
def advice(group: Group) -> list[tuple[str, int]]:
    """Each trait in words, with its gain in per cent."""
    tips = Tip.objects.filter(group=group).order_by("-gain")
    return [(TRAITS[tip.trait] % {"word": tip.word}, round(100 * tip.gain)) for tip in tips]


@register.simple_tag
def has_outlook() -> bool:
    return DraftForecast.objects.exists()
