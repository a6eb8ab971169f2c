from typing import Any
from urllib.parse import urlencode

from django import template
from django.db.models import Model
from django.http import QueryDict

from recommender.picks import Picker, related_to
from recommender.registry import Kind, kind_of, kinds

register = template.Library()


@register.simple_tag(takes_context=True)
def recommendations(context: template.Context, kind: str, heading: str = "", scope: Any = "", count: int = 3) -> str:
    """The reader's picks of one kind, perhaps within one scope."""
    request = context["request"]
    pickers = vars(request).setdefault("recommender_pickers", {})
    if not (picker := pickers.get(scope)):
        picker = pickers[scope] = Picker(request.user, kinds, scope)
    picks = picker.picks(kind, count)
    if request.method == "GET" and "Sec-Purpose" not in request.headers:
        picker.note_shown(kind, picks[:3])
    dismissed_kind, _, dismissed = request.GET.get("dismissed", "").partition(":")
    return _render(
        context,
        kinds[kind],
        picks=picks,
        heading=heading,
        scope=scope,
        scope_query=QueryDict(urlencode({"scope": scope})),
        more=bool(heading) and len(picks) == count,
        personal=request.user.is_authenticated,
        dismissed=dismissed if dismissed_kind == kind else "",
        next=request.get_full_path(),
    )


@register.simple_tag(takes_context=True)
def related(context: template.Context, item: Model, heading: str = "", count: int = 3) -> str:
    return _render(context, kind_of(item), picks=related_to(context["request"].user, item, count), heading=heading)


def _render(context: template.Context, kind: Kind, **values: Any) -> str:
    assert context.template
    with context.push(dict.fromkeys(("scope", "more", "personal", "dismissed", "next"), ""), kind=kind, **values):
        return context.template.engine.get_template(kind.list_template).render(context)
