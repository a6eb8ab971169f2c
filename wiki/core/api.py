"""What every router shares: text that is safe to store, paging, and ETags."""

import hashlib
from collections.abc import Collection
from typing import Annotated, Any, ClassVar, Self

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Schema
from ninja.errors import HttpError
from ninja.pagination import PaginationBase
from pydantic import ModelWrapValidatorHandler, StringConstraints, model_validator

from wiki.core.http import absolute_url

# No database stores NUL.
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Id = Annotated[int, Field(ge=0, lt=2**63)]


class Given(Schema):
    """A request's body. A misspelt field is refused; a read-only one is ignored, so a record can be sent back whole."""

    read_only: ClassVar[Collection[str]] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_unknown_fields(cls, values: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if isinstance(values, dict) and (unknown := values.keys() - {*cls.model_fields, *cls.read_only}):
            raise ValueError(f"No field is named {min(unknown)!a}. The fields are {', '.join(cls.model_fields)}.")
        return handler(values)


class Linked(Schema):
    """Something with a page of its own."""

    id: int
    url: str

    @staticmethod
    def resolve_url(item: Any, context: dict[str, Any]) -> str:
        return absolute_url(item.get_absolute_url(), context["request"])


class Authored(Linked):
    author: str | None

    @staticmethod
    def resolve_author(item: Any) -> str | None:
        return item.author.get_username() if item.author else None


class ById(PaginationBase):
    """Pages by id, so that a list that changes meanwhile neither skips nor repeats, and no page is slow."""

    class Input(Schema):
        after: Id = Field(0, description="The `next` of the page before.")
        limit: int = Field(50, ge=1, le=200)

    class Output(Schema):
        items: list[Any]
        next: int | None

    def paginate_queryset(self, queryset: QuerySet, pagination: Any, request: HttpRequest, **params: Any) -> Any:
        rows = list(queryset.filter(pk__gt=pagination.after).order_by("pk")[: pagination.limit + 1])
        items = rows[: pagination.limit]
        return {"items": items, "next": items[-1].pk if len(rows) > len(items) else None}


def etag(*state: object) -> str:
    return f'"{hashlib.sha256(repr(state).encode()).hexdigest()[:20]}"'


def tagged(response: HttpResponse, item: Any, tag: str) -> Any:
    response["ETag"] = tag
    return item


def require_match(request: HttpRequest, tag: str) -> None:
    """The caller must hold a lock on the row from before it computes `tag` until it has written."""
    given = request.headers.get("If-Match")
    if not given:
        raise HttpError(428, "Send the ETag that you last read as If-Match, or * to overwrite whatever is there.")
    if given != "*" and tag not in (part.strip().removeprefix("W/") for part in given.split(",")):
        raise HttpError(412, "It has changed since you read it.")


def honour_match(request: HttpRequest, tag: str) -> None:
    """As `require_match`, where the header may be left out."""
    if "If-Match" in request.headers:
        require_match(request, tag)


IF_MATCH = {"parameters": [{"in": "header", "name": "If-Match", "required": True, "schema": {"type": "string"}}]}
