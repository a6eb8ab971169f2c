from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from wiki.core.api import ById, Text
from wiki.core.http import absolute_url
from wiki.groups.access import access_group
from wiki.search import query

router = Router(tags=["search"])


class Question(ById.Input):
    q: Text = Field(max_length=200)
    kind: Literal["", "thread", "page", "resource"] = ""
    group: Text = ""


class Hit(Schema):
    kind: str
    id: int
    title: str
    group: str
    url: str
    snippet: str = Field(description="HTML, with each match in `<mark>`.")


class Hits(Schema):
    items: list[Hit]
    next: int | None
    count: int


@router.get("/search", response=Hits)
def search(request: HttpRequest, asked: Query[Question]) -> Hits:
    group = access_group(request.user, asked.group) if asked.group else None
    keys = query.search(request.user, asked.q, asked.kind, group)
    end = asked.after + asked.limit
    items = [
        Hit(
            kind=result.kind,
            id=getattr(result.item, "thread_id", result.item.pk),
            title=result.title,
            group=result.group.slug,
            url=absolute_url(result.item.get_absolute_url(), request),
            snippet=result.snippet,
        )
        for result in query.results(keys[asked.after : end], asked.q)
    ]
    return Hits(items=items, next=end if end < len(keys) else None, count=len(keys))
