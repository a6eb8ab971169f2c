from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import Field, File, Router, Status, UploadedFile
from ninja.pagination import paginate

from wiki.core.api import IF_MATCH, ById, Given, Id, Linked, Text, etag, honour_match, require_match, tagged
from wiki.core.types import SignedInRequest
from wiki.groups.locks import lock_group
from wiki.pages.api import access_page_by_id
from wiki.resources import actions, organising, trash, views
from wiki.resources.access import access_resource
from wiki.resources.models import Resource

router = Router(tags=["resources"])


class ResourceOut(Linked):
    page: int = Field(alias="page_id")
    folder: str
    name: str
    has_file: bool
    media_type: str
    size: int
    description: str
    created: datetime | None


class ResourceChange(Given):
    read_only = ResourceOut.model_fields

    name: Text = ""
    description: Text = ""


def _locked(request: SignedInRequest, pk: int) -> Resource:
    lock_group(access_resource(request.user, pk).page.group_id)
    return get_object_or_404(Resource.objects.select_for_update(of=["self"]), pk=pk)


def _etag(resource: Resource) -> str:
    return etag(resource.name, resource.description)


@router.get("/pages/{pk}/resources", response=list[ResourceOut])
@paginate(ById)
def list_resources(request: HttpRequest, pk: Id, folder: Text | None = None) -> QuerySet:
    """The page's files: all of them, or those directly in one folder."""
    resources = access_page_by_id(request.user, pk).resources.items()
    return resources if folder is None else resources.filter(folder=folder)


@router.post("/pages/{pk}/resources", response={201: ResourceOut})
def upload(request: SignedInRequest, pk: Id, file: File[UploadedFile], folder: Text = "") -> Status:
    """Folders are made as needed. A name that is taken is refused."""
    page = access_page_by_id(request.user, pk)
    if request.POST:
        raise ValidationError({min(request.POST): "The form's only field is file. Give the folder as ?folder=."})
    return Status(201, actions.upload(request.user, page, actions.ensure_folders(request.user, page, folder), file))


@router.get("/resources/{pk}", response=ResourceOut)
def get_resource(request: HttpRequest, response: HttpResponse, pk: Id) -> Resource:
    resource = access_resource(request.user, pk)
    return tagged(response, resource, _etag(resource))


@router.get("/resources/{pk}/file")
def download(request: HttpRequest, pk: Id) -> HttpResponseBase:
    """The file's bytes. `Range` works, and fetching from the start counts as a view unless `?embedded` is added."""
    return views.content(request, pk)


@router.patch("/resources/{pk}", response=ResourceOut, openapi_extra=IF_MATCH)
@transaction.atomic
def edit_resource(request: SignedInRequest, response: HttpResponse, pk: Id, data: ResourceChange) -> Resource:
    resource = _locked(request, pk)
    require_match(request, _etag(resource))
    if "description" in data.model_fields_set:
        actions.describe(request.user, resource, data.description)
    if "name" in data.model_fields_set:
        organising.rename(request.user, {resource: data.name})
    resource.refresh_from_db()
    return tagged(response, resource, _etag(resource))


@router.delete("/resources/{pk}", response={204: None})
@transaction.atomic
def trash_resource(request: SignedInRequest, pk: Id) -> None:
    resource = _locked(request, pk)
    honour_match(request, _etag(resource))
    trash.delete(request.user, [resource])
