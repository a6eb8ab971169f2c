from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from wiki.core.api import IF_MATCH, ById, Given, Id, Linked, Text, etag, honour_match, require_match, tagged
from wiki.core.types import Reader, SignedInRequest
from wiki.groups.access import access_group
from wiki.groups.locks import lock_group
from wiki.groups.models import Group
from wiki.pages import actions, arranging, links
from wiki.pages.models import Format, Page

router = Router(tags=["pages"])


class PageSummary(Linked):
    group: str = Field(alias="group.slug")
    slug: str
    title: str
    parent: int | None = Field(alias="parent_id")
    position: int
    kind: str
    revision: int
    updated: datetime | None


class PageOut(PageSummary):
    format: str
    language: str
    tags: list[str]
    text: str
    html: str

    @staticmethod
    def resolve_html(page: Page) -> str:
        return links.current_html(page)


class PageIn(Given):
    read_only = PageOut.model_fields

    title: Text
    text: Text = ""
    parent: Id | None = Field(None, description="The id of the page that it is under, or null at the top.")
    position: int | None = Field(None, ge=0, lt=2**31, description="How many siblings go before it. By default, all.")
    kind: Page.Kind = Page.Kind.STANDARD
    format: Format = Format.MARKDOWN
    language: Text = ""
    tags: list[Text] = []


class PageChange(PageIn):
    title: Text = Field("", description="Renames the page; its old address still leads to it.")
    reason: Text = Field("", max_length=200)


class RevisionOut(Schema):
    number: int
    author: str | None = Field(None, alias="author.get_username")
    created: datetime | None
    reason: str
    text: str


def access_page_by_id(user: Reader, pk: int) -> Page:
    return get_object_or_404(Page.objects.visible_to(user).select_related("group"), pk=pk)


def _locked(user: Reader, pk: int) -> Page:
    group = lock_group(access_page_by_id(user, pk).group_id)
    return get_object_or_404(group.pages.select_for_update(no_key=True), pk=pk)


def _parent(group: Group, pk: int | None) -> Page | None:
    parent = group.pages.brief().filter(pk=pk).first() if pk is not None else None
    if pk is not None and not parent:
        raise ValidationError({"parent": _("This group has no page with that id.")})
    return parent


def _etag(page: Page) -> str:
    return etag(page.revision, page.title, str(page.kind), str(page.format), page.language, page.tags, page.parent_id)


@router.get("/groups/{slug}/pages", response=list[PageSummary])
@paginate(ById)
def list_pages(request: HttpRequest, slug: Text) -> QuerySet:
    return access_group(request.user, slug).pages.defer("text", "html")


@router.post("/groups/{slug}/pages", response={201: PageOut})
@transaction.atomic
def create_page(request: SignedInRequest, response: HttpResponse, slug: Text, data: PageIn) -> Status:
    group = access_group(request.user, slug)
    parent = _parent(group, data.parent)
    page = actions.create_page(request.user, group, parent=parent, **data.dict(exclude={"parent", "position"}))
    if data.position is not None:
        page = arranging.place_page(request.user, page, parent, data.position)
    return Status(201, tagged(response, page, _etag(page)))


@router.get("/pages/{pk}", response=PageOut)
def get_page(request: HttpRequest, response: HttpResponse, pk: Id) -> Page:
    page = access_page_by_id(request.user, pk)
    return tagged(response, page, _etag(page))


@router.patch("/pages/{pk}", response=PageOut, openapi_extra=IF_MATCH)
@transaction.atomic
def edit_page(request: SignedInRequest, response: HttpResponse, pk: Id, data: PageChange) -> Page:
    page = _locked(request.user, pk)
    require_match(request, _etag(page))
    changes = data.dict(exclude_unset=True)
    parent_id, position = changes.pop("parent", page.parent_id), changes.pop("position", None)
    if parent_id != page.parent_id or position not in (None, page.position):
        page = arranging.place_page(request.user, page, _parent(page.group, parent_id), position)
    if "title" in changes:
        page = actions.rename_page(request.user, page, changes.pop("title"))
    page = actions.edit_page(request.user, page, base=page.revision, **{"text": page.text} | changes)
    return tagged(response, page, _etag(page))


@router.delete("/pages/{pk}", response={204: None})
@transaction.atomic
def trash_page(request: SignedInRequest, pk: Id) -> None:
    page = _locked(request.user, pk)
    honour_match(request, _etag(page))
    actions.trash_page(request.user, page)


@router.get("/pages/{pk}/revisions", response=list[RevisionOut])
@paginate(ById)
def list_revisions(request: HttpRequest, pk: Id) -> QuerySet:
    return access_page_by_id(request.user, pk).revisions.select_related("author")
