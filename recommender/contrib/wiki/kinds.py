from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from recommender.registry import Document, Kind, Scopes, register
from wiki.models import Group, Membership, Page, Post, Resource, Thread


class GroupScopes(Scopes):
    def public(self) -> Iterable[Any]:
        return Group.objects.public().values_list("pk", flat=True)

    def members(self) -> Iterable[tuple[Any, Any]]:
        return Membership.objects.active().values_list("user", "group")

    def barred(self) -> Iterable[tuple[Any, Any]]:
        return Membership.objects.banned().values_list("user", "group")


class WikiKind(Kind):
    scopes = GroupScopes()
    scope_field = "group"


@register
class Threads(WikiKind):
    name, model, template = "thread", Thread, "recommender_wiki/thread.html"

    def documents(self) -> Iterable[Document]:
        columns = ("thread", "thread__title", "text", "thread__group", "thread__created", "thread__author")
        return map(Document._make, Post.objects.filter(number=0).order_by("thread").values_list(*columns).iterator())

    def offered_to(self, user: Any) -> QuerySet:
        return Thread.objects.visible_to(user).select_related("group")


@register
class Pages(WikiKind):
    name, model = "page", Page

    def documents(self) -> Iterable[Document]:
        return (Document(*row) for row in Page.objects.order_by("pk").values_list("pk", "title", "text", "group"))

    def offered_to(self, user: Any) -> QuerySet:
        return Page.objects.visible_to(user).select_related("group").defer("text", "html")


@register
class Resources(WikiKind):
    name, model, template = "resource", Resource, "recommender_wiki/resource.html"
    scope_field = "page__group"

    def documents(self) -> Iterable[Document]:
        group_of = dict(Page.objects.values_list("pk", "group"))
        for item in Resource.objects.items().filter(page__lte=max(group_of, default=0)).order_by("pk").iterator():
            yield Document(item.pk, item.title, item.description, group_of[item.page_id], item.created)

    def offered_to(self, user: Any) -> QuerySet:
        return Resource.objects.visible_to(user).items().select_related("page__group").defer("page__text", "page__html")


@register
class Groups(WikiKind):
    name, model, template = "group", Group, "recommender_wiki/group.html"
    is_scope = True

    def documents(self) -> Iterable[Document]:
        rows = Group.objects.order_by("pk").values_list("pk", "name", "description")
        return (Document(pk, name, description, scope=pk) for pk, name, description in rows)

    def offered_to(self, user: Any) -> QuerySet:
        return Group.objects.visible_to(user).public().exclude(pk__in=Group.objects.joined_by(user))
