from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import template
from django.db.models import Model
from django.http import HttpRequest, QueryDict

from recommender.picks import ROW, Picker, related_to
from recommender.registry import Kind, kind_of, kinds

register = template.Library()


@register.simple_tag(takes_context=True)
def recommendations(
    context: template.Context,
    kind: str,
    heading: str = "",
    scope: Any = "",
    count: int = 3,
    besides: Iterable[Model] | Model = (),
) -> str:
    """Show the reader's picks of one kind, perhaps within one scope, `besides` what the page already shows.

    If the page shows nearly all of its scope, picks from elsewhere fill the row.
    """
    request = context["request"]
    shown = {str(item.pk) for item in ([besides] if isinstance(besides, Model) else besides)}
    picker = _picker(request, scope)
    picks = picker.picks(kind, count, shown)
    if request.method == "GET" and "Sec-Purpose" not in request.headers:
        picker.note_shown(kind, picks[:ROW])
    if scope and shown and len(picks) < count:
        picks += _picker(request, "").picks(kind, count - len(picks), shown | {str(pick.item.pk) for pick in picks})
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


def _picker(request: HttpRequest, scope: Any) -> Picker:
    pickers = vars(request).setdefault("recommender_pickers", {})
    if scope not in pickers:
        pickers[scope] = Picker(request.user, kinds, scope)
    return pickers[scope]


def _render(context: template.Context, kind: Kind, **values: Any) -> str:
    assert context.template
    with context.push(dict.fromkeys(("scope", "more", "personal", "dismissed", "next"), ""), kind=kind, **values):
        return context.template.engine.get_template(kind.list_template).render(context)
