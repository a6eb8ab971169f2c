from django import template
from django.db.models import QuerySet

from precompiled import counted, precompiled
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.notifications.models import Notification, Watch, place_of
from wiki.pages.models import Page
from wiki.threads.models import Thread

register = template.Library()

MOST_COUNTED = 99


@register.filter
def unread_notifications(user: User) -> int:
    return len(_unread(user))


@precompiled
def _unread(user: User) -> QuerySet:
    return Notification.objects.visible_to(user).filter(unread=True).values_list("pk")[:MOST_COUNTED]


@register.filter
def watches(user: User, item: Group | Thread | Page) -> bool:
    return bool(_watches(user, *place_of(item).values()))


@counted
def _watches(user: User, group: int, thread: int | None, page: int | None) -> QuerySet:
    return Watch.objects.filter(user=user, group=group, thread=thread, page=page)


@register.filter
def kind_name(item: Group | Thread | Page) -> str:
    return str(item._meta.model_name)
