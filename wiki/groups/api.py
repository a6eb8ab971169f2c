from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema, Status
from ninja.pagination import paginate

from wiki.core.api import IF_MATCH, ById, Given, Linked, Text, etag, require_match, tagged
from wiki.core.types import SignedInRequest
from wiki.groups import actions
from wiki.groups.access import access_group
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, JoinRule, Level, Voting

router = Router(tags=["groups"])


class GroupIn(Given):
    read_only = ("id", "url", "slug", "created")

    name: Text
    description: Text = ""
    join_rule: JoinRule = JoinRule.INVITATION
    member_level: Level = Level.EDIT
    voting: Voting = Voting.UP


class GroupChange(GroupIn):
    name: Text = ""


class GroupOut(Linked, GroupIn):
    slug: str
    created: datetime | None


class MembershipOut(Schema):
    status: str


def _etag(group: Group) -> str:
    return etag(*(str(getattr(group, name)) for name in GroupIn.model_fields))


@router.get("/groups", response=list[GroupOut])
@paginate(ById)
def list_groups(request: HttpRequest, joined: bool = False) -> QuerySet:
    return Group.objects.joined_by(request.user) if joined else Group.objects.visible_to(request.user)


@router.post("/groups", response={201: GroupOut})
def create_group(request: SignedInRequest, data: GroupIn) -> Status:
    return Status(201, actions.create_group(request.user, **data.dict()))


@router.get("/groups/{slug}", response=GroupOut)
def get_group(request: HttpRequest, response: HttpResponse, slug: Text) -> Group:
    group = access_group(request.user, slug)
    return tagged(response, group, _etag(group))


@router.patch("/groups/{slug}", response=GroupOut, openapi_extra=IF_MATCH)
@transaction.atomic
def update_group(request: SignedInRequest, response: HttpResponse, slug: Text, data: GroupChange) -> Group:
    group = lock_group(access_group(request.user, slug).pk)
    require_match(request, _etag(group))
    actions.update_group(request.user, group, **data.dict(exclude_unset=True))
    return tagged(response, group, _etag(group))


@router.put("/groups/{slug}/membership", response=MembershipOut)
def join_group(request: SignedInRequest, slug: Text) -> dict[str, str]:
    return {"status": actions.join(request.user, access_group(request.user, slug))}


@router.delete("/groups/{slug}/membership", response={204: None})
def leave_group(request: SignedInRequest, slug: Text) -> None:
    actions.leave(request.user, access_group(request.user, slug))
