"""What moderators do to threads and reports, through the same actions as their pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.pagination import paginate

from wiki.core.api import ById, Given, Id, Text
from wiki.core.shown import OutOfDate
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level
from wiki.threads import moderation, moving
from wiki.threads.access import access_post, access_reported_post, access_thread
from wiki.threads.api import ThreadOut
from wiki.threads.models import Report, Thread

router = Router(tags=["moderation"])


class ThreadState(Given):
    pinned: bool | None = None
    locked: bool | None = None


class Destination(Given):
    allow_new_readers: bool = Field(False, description="Without it, showing the posts to more people answers 409.")

    @property
    def shown(self) -> str | None:
        return None if self.allow_new_readers else ""


class MoveIn(Destination):
    group: Text


class MergeIn(Destination):
    into: Id


class ReportIn(Given):
    reason: Text = Field(min_length=1, max_length=500)


class ReportOut(Schema):
    id: int
    thread: int = Field(alias="post.thread_id")
    number: int = Field(alias="post.number")
    reporter: str | None = Field(None, alias="reporter.get_username")
    reason: str
    text: str = Field(description="The post's, when it was reported.")
    created: datetime


@router.put("/threads/{pk}/state", response=ThreadOut)
@transaction.atomic
def set_thread_state(request: SignedInRequest, pk: Id, data: ThreadState) -> Thread:
    thread = access_thread(request.user, pk)
    require(request.user, thread.group, Level.MODERATE)
    if data.pinned not in (None, thread.pinned):
        moderation.pin(request.user, thread, on=not thread.pinned)
    if data.locked not in (None, thread.locked):
        moderation.lock(request.user, thread, on=not thread.locked)
    return access_thread(request.user, pk)


@router.post("/threads/{pk}/move", response=ThreadOut)
def move_thread(request: SignedInRequest, pk: Id, data: MoveIn) -> Thread:
    with _warning_as_conflict():
        group = access_group(request.user, data.group)
        moving.move(request.user, access_thread(request.user, pk), group, shown=data.shown)
    return access_thread(request.user, pk)


@router.post("/threads/{pk}/merge", response=ThreadOut)
def merge_thread(request: SignedInRequest, pk: Id, data: MergeIn) -> Thread:
    with _warning_as_conflict():
        into = access_thread(request.user, data.into)
        moving.merge(request.user, access_thread(request.user, pk), into, shown=data.shown)
    return access_thread(request.user, data.into)


@contextmanager
def _warning_as_conflict() -> Iterator[None]:
    try:
        yield
    except OutOfDate:
        raise HttpError(
            409, "More people would be able to read the posts. Set allow_new_readers to go ahead."
        ) from None


@router.post("/threads/{pk}/posts/{number}/reports", response={204: None})
def report_post(request: SignedInRequest, pk: Id, number: Id, data: ReportIn) -> None:
    moderation.report(request.user, access_post(request.user, pk, number), reason=data.reason)


@router.delete("/threads/{pk}/posts/{number}/reports", response={204: None})
def dismiss_reports(request: SignedInRequest, pk: Id, number: Id) -> None:
    moderation.dismiss_reports(request.user, access_reported_post(request.user, pk, number))


@router.get("/groups/{slug}/reports", response=list[ReportOut])
@paginate(ById)
def list_reports(request: SignedInRequest, slug: Text) -> QuerySet:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    return Report.objects.filter(post__thread__group=group).select_related("post", "reporter")
