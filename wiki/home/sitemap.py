"""What a visitor may read, for search engines (sitemaps.org). Each part covers a fixed range of ids."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from wiki.core.http import absolute_url
from wiki.groups.models import Group
from wiki.pages.models import Page
from wiki.resources.models import Resource
from wiki.threads.models import Thread

IDS_A_PART = 2000
DOCUMENT = '<?xml version="1.0" encoding="UTF-8"?>\n<{0} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{1}</{0}>'


def _public() -> dict[str, QuerySet]:
    visitor = AnonymousUser()
    pages = Page.objects.visible_to(visitor).exclude(kind=Page.Kind.ALIAS)
    return {
        "groups": Group.objects.visible_to(visitor).only("slug"),
        "threads": Thread.objects.visible_to(visitor).only("pk"),
        "pages": pages.select_related("group").only("slug", "group__slug"),
        "files": Resource.objects.visible_to(visitor).items().only("kind"),
    }


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    paths = [
        reverse("wiki:sitemap_part", args=[kind, number])
        for kind, rows in _public().items()
        for number in sorted(rows.order_by().values_list(F("pk") / IDS_A_PART, flat=True).distinct())
    ]
    return _document(request, "sitemapindex", "sitemap", paths)


@require_safe
def part(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    if (rows := _public().get(kind)) is None:
        raise Http404
    rows = rows.filter(pk__gte=number * IDS_A_PART, pk__lt=(number + 1) * IDS_A_PART).order_by("pk")
    return _document(request, "urlset", "url", [row.get_absolute_url() for row in rows])


def _document(request: HttpRequest, root: str, element: str, paths: list[str]) -> HttpResponse:
    site = absolute_url("/", request).removesuffix("/")
    entries = format_html_join("\n", "<{0}><loc>{1}</loc></{0}>", ((element, site + path) for path in paths))
    return HttpResponse(DOCUMENT.format(root, entries), "application/xml")
