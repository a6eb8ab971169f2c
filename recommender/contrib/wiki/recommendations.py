from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Concat, Left
from django.utils.translation import gettext as _

from precompiled import precompiled
from recommender.contrib.wiki.discover.reading import Shortlist
from recommender.contrib.wiki.side_files import is_illustration, is_side_file
from recommender.registry import Kind, register
from wiki.core.excerpts import READ
from wiki.models import Group, Membership, Page, PageLink, Post, Resource, Thread
from wiki.resources.models import Progress
from wiki.threads.models import unexpired


class WikiKind(Kind):
    scope_field = "group"
    member_fields = ("user", "group")
    created_field = "created"
    list_template = "recommender_wiki/picks.html"
    card_fields: tuple[str, ...]  # All that a pick, its address and its reason show.

    def fetch(self, user: Any, ids: list[str]) -> list:
        return _card_query(self)(user, ids)

    def for_cards(self, items: QuerySet) -> QuerySet:
        return items.defer(None).only(*self.card_fields)

    def public_scopes(self) -> QuerySet:
        return Group.objects.public()

    def memberships(self) -> QuerySet:
        return Membership.objects.active()

    def bans(self) -> QuerySet:
        return Membership.objects.banned()

    def scope_name(self, item: Any) -> str:
        return item.group.name

    def because(self, viewed: Any) -> str:
        return _("Because you read “%(item)s”") % {"item": viewed}


@cache
def _card_query(kind: WikiKind) -> Callable[[Any, list[str]], list]:
    return precompiled(lambda user, ids: kind.for_cards(Kind.fetch(kind, user, ids)))


@register
class Threads(WikiKind):
    model, pace, template = Thread, "forum", "recommender_wiki/thread.html"
    text_fields = ("title", "opening")
    card_fields = ("title", "last_activity", "replies", "answer", "group__name")
    author_field = "author"

    def items(self) -> QuerySet:
        opening = Post.objects.filter(thread=OuterRef("pk"), number=0).values("text")
        return Thread.objects.current().annotate(opening=Subquery(opening))

    def visible_to(self, user: Any) -> QuerySet:
        return Thread.objects.visible_to(user).select_related("group")

    def for_cards(self, items: QuerySet) -> QuerySet:
        opening = Post.objects.filter(unexpired(), thread=OuterRef("pk"), number=0)
        return super().for_cards(items).annotate(first_words=Subquery(opening.values(start=Left("text", READ))))

    def shortlist(self, user: str) -> list[int]:
        member = get_user_model()._default_manager.filter(pk=user).first()
        return Shortlist(member).threads() if member else []


@register
class Pages(WikiKind):
    model = Page
    text_fields = ("title", "text")
    card_fields = ("title", "slug", "group__name", "group__slug")

    def items(self) -> Any:
        return Page.objects.exclude(kind=Page.Kind.ALIAS)

    def visible_to(self, user: Any) -> QuerySet:
        return self.items().visible_to(user).select_related("group").brief()

    def worth_offering(self, items: QuerySet) -> QuerySet:
        return items.exclude(kind=Page.Kind.STANDARD, text="")

    def ties(self, pks: Collection[Any] | None) -> Iterator[tuple[int, str]]:
        """A page is tied to its parent and siblings, and to those that it shares a link or a tag with."""
        pages = self.items() if pks is None else self.items().filter(pk__in=pks)
        for pk, group, parent, tags in pages.values_list("pk", "group", "parent", "tags").iterator():
            yield pk, f"page {pk}"
            if parent:
                yield pk, f"page {parent}"
            yield from ((pk, f"tag {group} {tag.casefold()}") for tag in tags)
        links = PageLink.objects.filter(source__in=pages, target__isnull=False)
        yield from ((source, f"page {target}") for source, target in links.values_list("source", "target").iterator())


@register
class Resources(WikiKind):
    model, template = Resource, "recommender_wiki/resource.html"
    text_fields = ("name", "description")
    card_fields = ("name", "kind", "description", "poster", "thumbnail", "page__group__name")
    scope_field, author_field, folder_field = "page__group", "author", "place"

    def items(self) -> QuerySet:
        """A page's title counts as a folder, since a page may hold a whole library, a show or one season."""
        parts = Value("g"), "page__group", Value("/"), "page__title", Value("/"), "folder"
        return Resource.objects.items().annotate(place=Concat(*parts, output_field=TextField()))

    def worth_offering(self, items: QuerySet) -> QuerySet:
        return items.exclude(is_side_file()).exclude(is_illustration())

    def visible_to(self, user: Any) -> QuerySet:
        return Resource.objects.visible_to(user).items().select_related("page__group").defer("page__text", "page__html")

    def progress(self, users: Collection[str]) -> Iterable[tuple[Any, Any, float]]:
        rows = Progress.objects.filter(user__pk__in=users).values_list("user", "resource", "finished", "share")
        return ((user, resource, 1.0 if finished else share) for user, resource, finished, share in rows)

    def scope_name(self, item: Resource) -> str:
        return item.page.group.name

    def because(self, viewed: Resource) -> str:
        if viewed.medium == "video":
            return _("Because you watched “%(item)s”") % {"item": viewed}
        if viewed.medium == "audio":
            return _("Because you listened to “%(item)s”") % {"item": viewed}
        return Kind.because(self, viewed)

    def by_same_author(self, viewed: Resource) -> str:
        return _("Uploaded by the same person as “%(item)s”") % {"item": viewed}


@register
class Groups(WikiKind):
    model, pace, template = Group, "scopes", "recommender_wiki/group.html"
    text_fields = ("name", "description")
    card_fields = ("name", "slug", "description", "picture")
    scope_field, created_field = "pk", ""

    def visible_to(self, user: Any) -> QuerySet:
        return Group.objects.visible_to(user)

    def scope_name(self, item: Group) -> str:
        return ""

    def because(self, viewed: Group) -> str:
        return _("Like %(group)s") % {"group": viewed}
