from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from wiki.core.api import ById, Text
from wiki.core.http import absolute_url
from wiki.groups.access import access_group
from wiki.search import query
from wiki.search.parsing import LONGEST_QUERY
from wiki.search.results import results

router = Router(tags=["search"])


class Question(ById.Input):
    q: Text = Field(max_length=LONGEST_QUERY)
    kind: Literal["", "thread", "page", "resource"] = ""
    group: Text = ""
    exact: bool = Field(False, description="Do not correct a word that matches nothing.")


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
    corrected: str | None = Field(description="What was searched for, if a word of `q` was corrected.")


@router.get("/search", response=Hits)
def search(request: HttpRequest, asked: Query[Question]) -> Hits:
    group = access_group(request.user, asked.group) if asked.group else None
    keys, searched, is_corrected = query.search(request.user, asked.q, asked.kind, group, exact=asked.exact)
    end = asked.after + asked.limit
    items = [
        Hit(
            kind=result.kind,
            id=result.source.whole_id(result.item),
            title=result.title,
            group=result.group.slug,
            url=absolute_url(result.url, request),
            snippet=result.snippet,
        )
        for result in results(keys[asked.after : end], searched)
    ]
    return Hits(
        items=items,
        next=end if end < len(keys) else None,
        count=len(keys),
        corrected=searched if is_corrected else None,
    )
