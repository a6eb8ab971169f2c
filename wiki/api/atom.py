"""Atom feeds. A feed reader cannot sign in, so a private feed's address carries a token that reads only feeds."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wiki.api.models import Token
from wiki.core.http import absolute_url
from wiki.core.types import Reader, User
from wiki.groups.access import access_group
from wiki.pages.models import Page, Revision
from wiki.threads.access import access_thread
from wiki.threads.models import Post
from wiki.threads.rendering import render_missing

ENTRIES = 30
NOT_XML = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF])


class Entry(NamedTuple):
    title: str
    path: str
    html: str
    author: User | None
    date: datetime | None
    edited: datetime | None = None


class Feed(Atom1Feed):
    def item_attributes(self, item: dict[str, Any]) -> dict[str, str]:
        """A reader resolves a post's links and images against the post, not against its own address or the token's."""
        return {"xml:base": item["link"].partition("#")[0]}

    def latest_post_date(self) -> datetime:
        """Django gives an undated feed the present time, which would change its ETag at every request."""
        dates = filter(None, (item["updateddate"] for item in self.items))
        return max(dates, default=datetime.fromtimestamp(0, UTC))


@require_safe
def group(request: HttpRequest, slug: str) -> HttpResponse:
    reader = _reader(request)
    found = access_group(reader, slug)
    newest = list(found.threads.current().order_by("-pk").values_list("pk", flat=True)[:ENTRIES])
    posts = (
        Post.objects.visible_to(reader).filter(thread__in=newest, number=0).select_related("thread__group", "author")
    )
    return _feed(request, found.name, found.get_absolute_url(), _entries(list(posts.order_by("-pk"))))


@require_safe
def thread(request: HttpRequest, pk: int) -> HttpResponse:
    reader = _reader(request)
    found = access_thread(reader, pk)
    posts = found.posts.visible_to(reader).select_related("author").order_by("-number")[:ENTRIES]
    return _feed(request, found.title, found.get_absolute_url(), _entries(list(posts)))


@require_safe
def changes(request: HttpRequest, slug: str = "") -> HttpResponse:
    reader = _reader(request)
    pages, title = Page.objects.visible_to(reader), _("Recent changes")
    if slug:
        found = access_group(reader, slug)
        pages, title = pages.filter(group=found), _("Recent changes in %(group)s") % {"group": found}
    revisions = Revision.objects.filter(page__in=pages).select_related("page__group", "author").order_by("-pk")
    entries = [
        Entry(
            f"{row.page}: {row.reason}" if row.reason else row.page.title,
            f"{row.page.get_absolute_url()}history/{row.number}/",
            "",
            row.author,
            row.created,
        )
        for row in revisions.defer("text", "page__text", "page__html")[:ENTRIES]
    ]
    return _feed(request, title, request.path.removesuffix("changes.atom"), entries)


def _reader(request: HttpRequest) -> Reader:
    if "token" not in request.GET:
        return request.user
    if token := Token.use(request.GET["token"], Token.Scope.FEEDS):
        return token.user
    raise Http404


def _entries(posts: list[Post]) -> list[Entry]:
    render_missing(posts)
    return [
        Entry(_title(post), post.get_absolute_url(), post.html, post.author, post.created, post.edited)
        for post in posts
    ]


def _title(post: Post) -> str:
    return _("Re: %(title)s") % {"title": post.thread.title} if post.number else post.thread.title


def _feed(request: HttpRequest, title: str, path: str, entries: list[Entry]) -> HttpResponse:
    address = absolute_url(request.path, request)
    feed = Feed(title.translate(NOT_XML), absolute_url(path, request), "", feed_guid=address)
    for entry in entries:
        link = absolute_url(entry.path, request)
        feed.add_item(
            entry.title.translate(NOT_XML),
            link,
            entry.html.translate(NOT_XML),
            unique_id=link,
            author_name=entry.author.get_username() if entry.author else _("Someone"),
            pubdate=entry.date,
            updateddate=entry.edited or entry.date,
        )
    set_response_etag(response := HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type))
    return get_conditional_response(request, response["ETag"], response=response) or response
