from typing import Any

from django import template
from django.db.models import Model

from recommender.picks import Picker, related_to
from recommender.registry import kind_of, kinds

register = template.Library()


@register.inclusion_tag("recommender/picks.html", takes_context=True)
def recommendations(
    context: template.Context, kind: str, heading: str = "", scope: Any = "", count: int = 3
) -> dict[str, Any]:
    """The reader's picks of one kind, perhaps within one scope."""
    request = context["request"]
    pickers = vars(request).setdefault("recommender_pickers", {})
    picker = pickers.setdefault(scope, Picker(request.user, kinds, scope))
    picks = picker.picks(kind, count)
    if request.method == "GET" and "Sec-Purpose" not in request.headers:
        picker.note_shown(kind, picks[:3])
    dismissed_kind, _, dismissed = request.GET.get("dismissed", "").partition(":")
    return {
        "request": request,
        "kind": kinds[kind],
        "heading": heading,
        "scope": scope,
        "picks": picks,
        "more": heading and len(picks) == count,
        "personal": request.user.is_authenticated,
        "dismissed": dismissed if dismissed_kind == kind else "",
    }


@register.inclusion_tag("recommender/picks.html", takes_context=True)
def related(context: template.Context, item: Model, heading: str = "", count: int = 3) -> dict[str, Any]:
    picks = related_to(context["request"].user, item, count)
    return {"kind": kind_of(item), "heading": heading, "picks": picks}
