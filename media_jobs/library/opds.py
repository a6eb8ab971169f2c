"""An OPDS 1.2 catalogue of the books and comics that a member may read, for e-reader apps.

An app cannot sign in, so it gives a feed token: as `token` in the address, or as the password of HTTP Basic.
"""

import base64
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db.models import Min, Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from media_jobs.library import browsing
from media_jobs.library.models import READ_KINDS, Label, Part, Work
from wiki.api.atom import NOT_XML
from wiki.api.models import Token
from wiki.core.decoding import Undecodable, in_child
from wiki.core.http import absolute_url, paged, typed
from wiki.core.types import Reader
from wiki.models import Page, Resource
from wiki.resources import artwork, pictures
from wiki.resources.access import access_resource
from wiki.resources.locations.sending import send_without_location

NAVIGATION = "application/atom+xml;profile=opds-catalog;kind=navigation"
ACQUISITION = "application/atom+xml;profile=opds-catalog;kind=acquisition"
PER_PAGE = 50


def with_reader(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Pass the view whoever is asking. Without a good token or a session, ask for one, as apps expect."""

    @require_safe
    @wraps(view)
    def authenticated(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        secret = request.GET.get("token") or _password_in(request.headers.get("Authorization", ""))
        if token := secret and Token.use(secret, Token.Scope.FEEDS):
            return view(request, token.user, **arguments)
        if not secret and request.user.is_authenticated:
            return view(request, request.user, **arguments)
        challenge = {"WWW-Authenticate": 'Basic realm="OPDS", charset="UTF-8"'}
        return HttpResponse(_("Give a feed token as the password."), "text/plain", 401, headers=challenge)

    return authenticated


def _password_in(authorization: str) -> str:
    scheme, _space, credentials = authorization.partition(" ")
    try:
        return base64.b64decode(credentials).decode().rpartition(":")[2] if scheme.lower() == "basic" else ""
    except ValueError:
        return ""


def _books(reader: Reader) -> QuerySet[Work]:
    libraries = Page.objects.visible_to(reader).filter(kind=Page.Kind.MEDIA_LIST)
    return Work.objects.filter(page__in=libraries, kind__in=READ_KINDS, lead__trashed=None)


def _link(request: HttpRequest, name: str, *arguments: object, **parameters: object) -> str:
    """An address that carries the token on, if it came in this one."""
    query = urlencode(parameters | ({"token": request.GET["token"]} if "token" in request.GET else {}))
    return reverse(f"media_jobs:{name}", args=arguments) + (f"?{query}" if query else "")


def _feed(request: HttpRequest, title: str, content_type: str, **context: Any) -> HttpResponse:
    asked = {name: value for name, value in request.GET.items() if name != "token"}
    context |= {
        "title": title,
        "id": absolute_url(f"{request.path}?{urlencode(asked)}".removesuffix("?"), request),
        "updated": timezone.now(),
        "content_type": content_type,
        "start_url": _link(request, "opds"),
        "search_url": _link(request, "opds_search"),
    }
    return HttpResponse(
        render_to_string("media_jobs/library/opds.xml", context, request).translate(NOT_XML), content_type
    )


@with_reader
def start(request: HttpRequest, reader: Reader) -> HttpResponse:
    shelves = [
        (_("Lately added"), _link(request, "opds_books", sort="added"), ACQUISITION),
        (_("By title"), _link(request, "opds_books"), ACQUISITION),
        (_("By creator"), _link(request, "opds_labels", Label.Kind.CREATOR), NAVIGATION),
        (_("By series"), _link(request, "opds_labels", Label.Kind.SERIES), NAVIGATION),
        (_("By genre"), _link(request, "opds_labels", Label.Kind.GENRE), NAVIGATION),
    ]
    for page in Page.objects.filter(pk__in=_books(reader).values("page")).select_related("group").brief():
        shelves.append((f"{page.group}: {page}", _link(request, "opds_books", library=page.pk), ACQUISITION))
    return _feed(request, _("Books and comics"), NAVIGATION, shelves=_identified(request, shelves))


@with_reader
def labels(request: HttpRequest, reader: Reader, kind: str) -> HttpResponse:
    if kind not in Label.Kind.values:
        raise Http404
    used = Label.objects.filter(kind=kind, work__in=_books(reader)).values("key").annotate(shown=Min("name"))
    rows = paged(request, used.order_by("key"), PER_PAGE)
    shelves = [(row["shown"], _link(request, "opds_books", **{kind: row["shown"]}), ACQUISITION) for row in rows]
    return _feed(request, str(Label.Kind(kind).label), NAVIGATION, rows=rows, shelves=_identified(request, shelves))


def _identified(request: HttpRequest, shelves: list[tuple[str, str, str]]) -> list[tuple[str, str, str, UUID]]:
    return [(title, url, kind, uuid5(NAMESPACE_URL, f"{request.path}#{title}")) for title, url, kind in shelves]


@with_reader
def books(request: HttpRequest, reader: Reader) -> HttpResponse:
    asked = {name: value for name in (*Label.Kind.values, "q") if (value := typed(request, name))}
    works = browsing.matching(_books(reader), None, reader, asked)
    if (library := typed(request, "library")[:18]).isdecimal():
        works = works.filter(page=int(library))
    order = browsing.SORTS.get(typed(request, "sort"), browsing.SORTS["title"])[1]
    files = Part.objects.filter(resource__trashed=None, resource__kind=Resource.Kind.FILE).select_related("resource")
    works = works.select_related("cover").prefetch_related("labels", Prefetch("parts", files.order_by("pk")))
    rows = paged(request, works.order_by(*order), PER_PAGE)
    entries = [
        {
            "work": work,
            "id": absolute_url(work.get_absolute_url(), request),
            "cover_url": _link(request, "opds_cover", work.pk) if work.cover and work.cover.picture_url else "",
            "files": [
                (part.resource, _link(request, "opds_file", part.pk, part.resource.name)) for part in work.parts.all()
            ],
        }
        for work in rows
    ]
    return _feed(request, next(iter(asked.values()), _("Books and comics")), ACQUISITION, rows=rows, entries=entries)


@with_reader
def search(request: HttpRequest, reader: Reader) -> HttpResponse:
    template = absolute_url(_link(request, "opds_books", q="TERMS"), request).replace("q=TERMS", "q={searchTerms}")
    description = render_to_string("media_jobs/library/opensearch.xml", {"template": template, "type": ACQUISITION})
    return HttpResponse(description, "application/opensearchdescription+xml")


@with_reader
def download(request: HttpRequest, reader: Reader, pk: int, name: str) -> HttpResponseBase:
    """A feed token fetches books and no other files. The `name` is for apps that take it from the address."""
    resource = access_resource(reader, pk)
    if not (_books(reader).filter(parts=pk).exists() and (file := resource.reachable_file())):
        raise Http404
    return send_without_location(request, file, resource.name, artwork.folder_of(pk))


@with_reader
def cover(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    """As a JPEG, since many e-readers show no WebP."""
    work = get_object_or_404(_books(reader).exclude(cover=None), pk=pk)
    try:
        jpeg = in_child(pictures.as_jpeg, artwork.picture_file(access_resource(reader, work.cover_id or 0)))
    except Undecodable:
        raise Http404 from None
    return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
