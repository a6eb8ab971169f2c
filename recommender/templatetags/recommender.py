from typing import Any

from django import template

from recommender.picks import picks_for
from recommender.registry import kinds

register = template.Library()


@register.inclusion_tag("recommender/picks.html", takes_context=True)
def recommendations(context: template.Context, kind: str, heading: str = "", scope: Any = "") -> dict[str, Any]:
    return {"kind": kinds[kind], "heading": heading, "picks": picks_for(context["request"].user, kind, scope)}
