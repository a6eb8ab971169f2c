from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from wiki.core.api import IF_MATCH, Authored, ById, Given, Id, Text, etag, honour_match, require_match, tagged
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group
from wiki.threads import actions
from wiki.threads.access import access_post, access_thread
from wiki.threads.models import LONGEST_POST, Post, Thread

router = Router(tags=["threads"])


class ThreadOut(Authored):
    group: str = Field(alias="group.slug")
    title: str
    created: datetime | None
    last_activity: datetime
    replies: int
    pinned: bool
    locked: bool


class PostOut(Authored):
    number: int
    text: str
    created: datetime | None
    edited: datetime | None
    score: int


class PostIn(Given):
    read_only = PostOut.model_fields

    text: Text = Field(min_length=1, max_length=LONGEST_POST, description="Markdown.")


class ThreadIn(PostIn):
    read_only = ThreadOut.model_fields

    title: Text


class PostChange(PostIn):
    title: Text = Field("", description="Renames the thread, if this is its first post.")


class VoteIn(Given):
    value: Literal[-1, 0, 1]


class VoteOut(Schema):
    score: int


def _locked(request: SignedInRequest, pk: int, number: int) -> Post:
    return Post.objects.select_for_update().get(pk=access_post(request.user, pk, number).pk)


def _etag(post: Post) -> str:
    return etag(post.text, post.number or post.thread.title)


@router.get("/groups/{slug}/threads", response=list[ThreadOut])
@paginate(ById)
def list_threads(request: HttpRequest, slug: Text) -> QuerySet:
    return access_group(request.user, slug).threads.current().select_related("author")


@router.post("/groups/{slug}/threads", response={201: ThreadOut})
def start_thread(request: SignedInRequest, slug: Text, data: ThreadIn) -> Status:
    return Status(201, actions.start_thread(request.user, access_group(request.user, slug), **data.dict()))


@router.get("/threads/{pk}", response=ThreadOut)
def get_thread(request: HttpRequest, pk: Id) -> Thread:
    return access_thread(request.user, pk)


@router.get("/threads/{pk}/posts", response=list[PostOut])
@paginate(ById)
def list_posts(request: HttpRequest, pk: Id) -> QuerySet:
    return access_thread(request.user, pk).posts.visible_to(request.user).select_related("author")


@router.post("/threads/{pk}/posts", response={201: PostOut})
def comment(request: SignedInRequest, pk: Id, data: PostIn) -> Status:
    return Status(201, actions.comment(request.user, access_thread(request.user, pk), text=data.text))


@router.get("/threads/{pk}/posts/{number}", response=PostOut)
def get_post(request: HttpRequest, response: HttpResponse, pk: Id, number: Id) -> Post:
    post = access_post(request.user, pk, number)
    return tagged(response, post, _etag(post))


@router.patch("/threads/{pk}/posts/{number}", response=PostOut, openapi_extra=IF_MATCH)
@transaction.atomic
def edit_post(request: SignedInRequest, response: HttpResponse, pk: Id, number: Id, data: PostChange) -> Post:
    post = _locked(request, pk, number)
    require_match(request, _etag(post))
    post = actions.edit_post(request.user, post, **data.dict())
    return tagged(response, post, _etag(post))


@router.delete("/threads/{pk}/posts/{number}", response={204: None})
@transaction.atomic
def delete_post(request: SignedInRequest, pk: Id, number: Id) -> None:
    post = _locked(request, pk, number)
    honour_match(request, _etag(post))
    actions.delete_post(request.user, post)


@router.put("/threads/{pk}/posts/{number}/vote", response=VoteOut)
def vote(request: SignedInRequest, pk: Id, number: Id, data: VoteIn) -> dict[str, int]:
    return {"score": actions.vote(request.user, access_post(request.user, pk, number), data.value)}
