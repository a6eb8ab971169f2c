from collections import Counter
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from wiki.core.api import IF_MATCH, Authored, ById, Given, Id, Linked, Text, etag, honour_match, require_match, tagged
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group
from wiki.threads import actions, answers, moderation, reactions
from wiki.threads.access import access_post, access_thread, access_thread_or_successor
from wiki.threads.filters import narrowed
from wiki.threads.models import LONGEST_POST, Post, Thread
from wiki.threads.tags import tag_of

router = Router(tags=["threads"])


class ThreadOut(Authored):
    group: str = Field(alias="group.slug")
    title: str
    created: datetime | None
    last_activity: datetime
    replies: int
    pinned: bool
    locked: bool
    answer: int | None = Field(description="The number of the post that is marked as the answer.")
    tags: list[str]

    @staticmethod
    def resolve_tags(thread: Thread) -> list[str]:
        return sorted(tag.name for tag in thread.tags.all())


class AttachmentOut(Linked):
    name: str
    size: int


class PostOut(Authored):
    number: int
    text: str
    created: datetime | None
    edited: datetime | None
    moderated: bool = Field(description="Whether the last edit was a moderator's.")
    score: int
    reactions: dict[str, int]
    attachments: list[AttachmentOut]

    @staticmethod
    def resolve_reactions(post: Post) -> dict[str, int]:
        return Counter(reaction.emoji for reaction in post.reactions.all())


class PostIn(Given):
    read_only = PostOut.model_fields

    text: Text = Field(min_length=1, max_length=LONGEST_POST, description="Markdown.")


class ThreadIn(PostIn):
    read_only = ThreadOut.model_fields

    title: Text
    tags: list[Text] = []


class PostChange(PostIn):
    title: Text = Field("", description="Renames the thread, if this is its first post.")
    tags: list[Text] | None = Field(None, description="Replaces the thread's tags, if this is its first post.")
    remove: list[Id] = Field([], max_length=100, description="The ids of attachments to remove.")


class VoteIn(Given):
    value: Literal[-1, 0, 1]


class ReactionIn(Given):
    emoji: Text = Field(description=f"One of {' '.join(reactions.EMOJI)}")
    on: bool = True


class AnswerIn(Given):
    number: Id | None = Field(description="The reply's number, or null for none.")


class VoteOut(Schema):
    score: int


def _locked(request: SignedInRequest, pk: int, number: int) -> Post:
    return Post.objects.select_for_update().get(pk=access_post(request.user, pk, number).pk)


def _etag(post: Post) -> str:
    return etag(actions.editable_state(post))


@router.get("/groups/{slug}/threads", response=list[ThreadOut])
@paginate(ById)
def list_threads(
    request: HttpRequest, slug: Text, view: Literal["", "unread", "unanswered"] = "", tag: Text = ""
) -> QuerySet:
    threads = narrowed(access_group(request.user, slug).threads.current(), request.user, view, tag_of(tag))
    return threads.select_related("author").prefetch_related("tags")


@router.post("/groups/{slug}/threads", response={201: ThreadOut})
def start_thread(request: SignedInRequest, slug: Text, data: ThreadIn) -> Status:
    return Status(201, actions.start_thread(request.user, access_group(request.user, slug), **data.dict()))


@router.get("/threads/{pk}", response=ThreadOut)
def get_thread(request: HttpRequest, pk: Id) -> Thread:
    """A thread that was merged away gives the one that it became part of."""
    return access_thread_or_successor(request.user, pk)


@router.delete("/threads/{pk}", response={204: None})
def delete_thread(request: SignedInRequest, pk: Id) -> None:
    moderation.delete_thread(request.user, access_thread(request.user, pk))


@router.get("/threads/{pk}/posts", response=list[PostOut])
@paginate(ById)
def list_posts(request: HttpRequest, pk: Id) -> QuerySet:
    posts = access_thread(request.user, pk).posts.visible_to(request.user)
    return posts.select_related("author").prefetch_related("reactions", "attachments")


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


@router.put("/threads/{pk}/posts/{number}/reaction", response={204: None})
def react(request: SignedInRequest, pk: Id, number: Id, data: ReactionIn) -> None:
    reactions.react(request.user, access_post(request.user, pk, number), data.emoji, on=data.on)


@router.put("/threads/{pk}/answer", response={204: None})
def mark_answer(request: SignedInRequest, pk: Id, data: AnswerIn) -> None:
    answers.mark_answer(request.user, access_thread(request.user, pk), data.number)
