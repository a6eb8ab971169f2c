from datetime import datetime, timedelta
from typing import Literal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from wiki.accounts.actions import INVITATION_LIFETIME
from wiki.accounts.names import person_named
from wiki.core.api import IF_MATCH, ById, Given, Id, Linked, Text, etag, require_match, tagged
from wiki.core.http import absolute_url
from wiki.core.types import SignedInRequest
from wiki.groups import actions, invitations
from wiki.groups.access import access_group, access_memberships, require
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


class MemberOut(MembershipOut):
    id: int
    username: str = Field(alias="user.get_username")
    moderator: bool


class DecisionIn(Given):
    username: Text
    action: Literal["admit", "remove", "ban", "promote", "demote", "transfer"] = Field(
        description="`admit` approves a request, or else invites. `remove` also declines, and lifts a ban."
    )


class InvitationIn(Given):
    email: Text = Field("", description="Mails the link to this address.")
    uses: int = Field(1, ge=1, le=invitations.MOST_USES)
    days: int = Field(INVITATION_LIFETIME.days, ge=1, le=invitations.MOST_DAYS)


class NewInvitationOut(Schema):
    url: str
    mailed: bool


class InvitationOut(Schema):
    id: int
    email: str
    uses_left: int
    expires: datetime


class LogEntryOut(Schema):
    id: int
    actor: str | None = Field(None, alias="actor.get_username")
    action: str
    subject: str
    created: datetime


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


@router.get("/groups/{slug}/members", response=list[MemberOut])
@paginate(ById)
def list_members(request: SignedInRequest, slug: Text) -> QuerySet:
    return access_memberships(request.user, access_group(request.user, slug)).select_related("user")


@router.post("/groups/{slug}/members", response={204: None})
def decide_on_member(request: SignedInRequest, slug: Text, data: DecisionIn) -> None:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    if not (person := person_named(data.username)):
        raise ValidationError({"username": _("Nobody here has that username.")})
    actions.decide(request.user, group, person, actions.DECISIONS[data.action], shown=None)


@router.post("/groups/{slug}/invitations", response={201: NewInvitationOut})
def invite_by_link(request: SignedInRequest, slug: Text, data: InvitationIn) -> Status:
    groups = [access_group(request.user, slug)]
    token = invitations.invite(
        request.user, data.email, groups=groups, uses=data.uses, lifetime=timedelta(days=data.days)
    )
    url = absolute_url(reverse("wiki:invitation", args=[token]), request)
    mailed = list(invitations.mail_links(request.user, {data.email: url}, groups)) if data.email else []
    return Status(201, {"url": url, "mailed": bool(mailed)})


@router.get("/groups/{slug}/invitations", response=list[InvitationOut])
@paginate(ById)
def list_invitations(request: SignedInRequest, slug: Text) -> QuerySet:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    return group.invitations.usable()


@router.delete("/groups/{slug}/invitations/{pk}", response={204: None})
def withdraw_invitation(request: SignedInRequest, slug: Text, pk: Id) -> None:
    group = access_group(request.user, slug)
    invitations.withdraw(request.user, get_object_or_404(group.invitations, pk=pk), group)


@router.get("/groups/{slug}/log", response=list[LogEntryOut])
@paginate(ById)
def list_log(request: SignedInRequest, slug: Text) -> QuerySet:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    return group.log.select_related("actor")
