from datetime import datetime
from typing import Literal, get_args

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.pagination import paginate

from recommender.history import log_view
from recommender.models import Impression
from recommender.picks import picks_for
from recommender.registry import kinds
from wiki.core.api import ById, Given, Id, Text
from wiki.core.http import absolute_url
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group

router = Router(tags=["recommendations"])

KindName = Literal["thread", "group", "page", "resource"]


class Wanted(Schema):
    kind: KindName = "thread"
    group: Text = Field("", description="A group's slug, for picks from that group alone.")
    count: int = Field(3, ge=1, le=20)


class PickOut(Schema):
    kind: str
    id: int
    title: str
    url: str
    reason: str


class View(Given):
    kind: KindName
    id: Id


class ImpressionOut(Schema):
    kind: str = Field(alias="item_type")
    id: int = Field(alias="item_id")
    action: str
    date: datetime | None


@router.get("/recommendations", response=list[PickOut])
def recommendations(request: HttpRequest, wanted: Query[Wanted]) -> list[PickOut]:
    scope = access_group(request.user, wanted.group).pk if wanted.group else ""
    return [
        PickOut(
            kind=wanted.kind,
            id=pick.item.pk,
            title=str(pick.item),
            url=absolute_url(pick.url, request),
            reason=str(pick.reason),
        )
        for pick in picks_for(request.user, wanted.kind, scope, wanted.count)
    ]


@router.get("/impressions", response=list[ImpressionOut])
@paginate(ById)
def list_impressions(request: HttpRequest) -> QuerySet:
    """Your own history."""
    own = Impression.objects.filter(user=request.user.pk, item_type__in=get_args(KindName))
    return own if request.user.is_authenticated else own.none()


@router.post("/impressions", response={204: None})
def log_impression(request: SignedInRequest, view: View) -> None:
    """Say that you viewed something. Reading its record through this API does not count as a view."""
    log_view(request.user, get_object_or_404(kinds[view.kind].visible_to(request.user), pk=view.id))
