"""The kinds of item that are searched, and what each gives the index and a list of results."""

import re
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet

from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.markup.plain import words_of
from wiki.pages import links
from wiki.pages.models import Page
from wiki.resources.descriptions import LABEL
from wiki.resources.models import Resource
from wiki.threads.models import Attachment, Post, Thread

HEADING = re.compile(r'<h[1-6] id="([^"]*)">(.*?)</h[1-6]>', re.DOTALL)
CONTENTS = re.compile(r'<nav class="contents".*?</nav>', re.DOTALL)


class Key(NamedTuple):
    source: str
    pk: int

    def __str__(self) -> str:
        return f"{self.source}:{self.pk}"


class Section(NamedTuple):
    text: str
    heading: str = ""
    anchor: str = ""


class Source:
    """One model. Several items may belong to one `whole`, such as a thread, which is then listed only once."""

    kind: str  # What a member filters by: "thread", "page" or "resource".
    group_field: str
    whole_field = "id"

    def rows(self) -> QuerySet:
        """Return all that is to be found, with all that the methods below read."""
        raise NotImplementedError

    def visible_to(self, user: Reader) -> QuerySet:
        return self.rows().visible_to(user)  # type: ignore[attr-defined]

    def group(self, item: Any) -> Group:
        for name in self.group_field.split("__"):
            item = getattr(item, name)
        return item

    def title(self, item: Any) -> str:
        """Return the title that is searched."""
        return str(item)

    def label(self, item: Any) -> str:
        """Return the title that is shown."""
        return str(item)

    def sections(self, item: Any) -> list[Section]:
        raise NotImplementedError

    def whole_id(self, item: Any) -> int:
        return item.pk

    def url(self, item: Any) -> str:
        return item.get_absolute_url()


class Threads(Source):
    """A thread is its title and its opening post, so it is still found by its title once that post has gone."""

    kind, group_field = "thread", "group"

    def rows(self) -> QuerySet:
        openings = Prefetch("posts", Post.objects.filter(number=0), to_attr="openings")
        return Thread.objects.select_related("group").prefetch_related(openings)

    def title(self, item: Thread) -> str:
        return "" if item.page_id else item.title  # A discussion would only repeat its page.

    def sections(self, item: Any) -> list[Section]:
        return [_of_post(post) for post in item.openings if not post.is_gone]


class Replies(Source):
    kind, group_field, whole_field = "thread", "thread__group", "thread"

    def rows(self) -> QuerySet:
        return Post.objects.filter(deleted=False, number__gt=0).select_related("thread__group")

    def title(self, item: Post) -> str:
        return ""

    def label(self, item: Post) -> str:
        return str(item.thread)

    def sections(self, item: Post) -> list[Section]:
        return [_of_post(item)]

    def whole_id(self, item: Post) -> int:
        return item.thread_id


class Attachments(Source):
    """An attachment leads to its post."""

    kind, group_field, whole_field = "thread", "post__thread__group", "post__thread"

    def rows(self) -> QuerySet:
        return Attachment.objects.filter(post__deleted=False).select_related("post__thread__group", "extracted")

    def visible_to(self, user: Reader) -> QuerySet:
        return self.rows().filter(post__in=Post.objects.visible_to(user))

    def label(self, item: Attachment) -> str:
        return str(item.post.thread)

    def sections(self, item: Attachment) -> list[Section]:
        return [Section(f"{item.name} {_extracted(item)}")]

    def whole_id(self, item: Attachment) -> int:
        return item.post.thread_id

    def url(self, item: Attachment) -> str:
        return item.post.get_absolute_url()


class Pages(Source):
    kind, group_field = "page", "group"

    def rows(self) -> QuerySet:
        return Page.objects.select_related("group")

    def sections(self, item: Page) -> list[Section]:
        lead, *rest = HEADING.split(CONTENTS.sub("", links.current_html(item)))
        parts = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        headed = [Section(words_of(html), words_of(heading), anchor) for anchor, heading, html in parts]
        return [Section(words_of(lead)), *headed, Section(" ".join(item.tags))]


class Resources(Source):
    kind, group_field = "resource", "page__group"

    def rows(self) -> QuerySet:
        return Resource.objects.items().select_related("page__group", "extracted").defer("page__text", "page__html")

    def title(self, item: Resource) -> str:
        return item.name

    def sections(self, item: Resource) -> list[Section]:
        return [Section(f"{LABEL.sub('', item.description)}\n{_extracted(item)}")]


def _of_post(post: Post) -> Section:
    return Section(words_of(post.html) if post.html else post.text)


def _extracted(item: Resource | Attachment) -> str:
    return item.extracted.text if hasattr(item, "extracted") else ""


SOURCES: dict[str, Source] = {
    "thread": Threads(),
    "reply": Replies(),
    "attachment": Attachments(),
    "page": Pages(),
    "resource": Resources(),
}
