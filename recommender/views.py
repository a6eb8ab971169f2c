"""Pages extend `recommender/frame.html` if the project has one, and otherwise a plain page of our own."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import F, Max, Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.template.loader import select_template
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from recommender import conf, history
from recommender.models import Impression
from recommender.registry import Kind, kinds

SEEN_AT_ONCE = 18
ROWS_PER_PAGE = 30


@require_safe
def more(request: HttpRequest, kind: str) -> HttpResponse:
    found, scope = _kind(kind), request.GET.get("scope", "")
    if scope and not (found.scope_field and _visible(request, found, found.scope_field, scope)):
        raise Http404
    return _page(request, "more", {"kind": found, "scope": scope, "count": SEEN_AT_ONCE})


@require_POST
@login_required
def dismiss(request: HttpRequest, kind: str) -> HttpResponse:
    if not (item := _visible(request, _kind(kind), "pk", request.POST.get("item", ""))):
        raise Http404
    history.dismiss(request.user, item)
    return _back(request, f"picks-{kind}", dismissed=f"{kind}:{item.pk}")


@require_POST
@login_required
def undo(request: HttpRequest, kind: str) -> HttpResponse:
    history.undo_dismissal(request.user, _kind(kind).name, request.POST.get("item", ""))
    return _back(request, f"picks-{kind}")


@require_safe
@login_required
def history_page(request: HttpRequest) -> HttpResponse:
    dismissals = request.GET.get("show") == "dismissed"
    impressions = Impression.objects.dismissals() if dismissals else Impression.objects.interest()
    items = impressions.filter(user=request.user.pk, item_type__in=kinds).values("item_type", "item_id")
    latest_first: QuerySet = items.annotate(date=Max("date"), last=Max("pk")).order_by(
        F("date").desc(nulls_last=True), "-last"
    )
    page = Paginator(latest_first, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "rows": _with_items(request, page), "dismissals": dismissals}
    context |= {"logged": history.is_logged(request.user), "days": conf.history_lifetime().days}
    return _page(request, "history", context)


@require_POST
@login_required
def forget(request: HttpRequest) -> HttpResponse:
    kind, _, item_id = request.POST.get("item", "").partition(":")
    history.forget(request.user, kind, item_id)
    return _back(request)


@require_POST
@login_required
def clear(request: HttpRequest) -> HttpResponse:
    history.forget_everything(request.user)
    return _back(request)


@require_POST
@login_required
def logging(request: HttpRequest) -> HttpResponse:
    history.set_logging(request.user, on="on" in request.POST)
    return _back(request)


def _kind(name: str) -> Kind:
    if name not in kinds:
        raise Http404
    return kinds[name]


def _visible(request: HttpRequest, kind: Kind, field: str, value: str) -> Model | None:
    try:
        return kind.visible_to(request.user).filter(**{field: value}).first()
    except (ValueError, OverflowError, ValidationError):
        return None


def _with_items(request: HttpRequest, page: Iterable[dict]) -> list[dict]:
    """A row gets no item if the member may no longer see it, but can still be removed."""
    rows = list(page)
    for name in {row["item_type"] for row in rows}:
        kind, theirs = kinds[name], {row["item_id"]: row for row in rows if row["item_type"] == name}
        for item in kind.visible_to(request.user).filter(pk__in=theirs):
            theirs[str(item.pk)] |= {"item": item, "url": kind.url(item), "place": kind.scope_name(item)}
    return rows


def _page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    frame = select_template(["recommender/frame.html", "recommender/plain_frame.html"])
    return render(request, f"recommender/{name}.html", context | {"frame": frame})


def _back(request: HttpRequest, fragment: str = "", dismissed: str = "") -> HttpResponse:
    target = request.POST.get("next", "")
    url = urlsplit(target if url_has_allowed_host_and_scheme(target, None) else reverse("recommender:history"))
    query = QueryDict(url.query, mutable=True)
    query.setlist("dismissed", [dismissed] if dismissed else [])
    return HttpResponseRedirect(url._replace(query=query.urlencode(), fragment=fragment).geturl())
