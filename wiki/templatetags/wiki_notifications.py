from django import template

from wiki.groups.models import Group
from wiki.notifications.models import Notification, Watch
from wiki.pages.models import Page
from wiki.threads.models import Thread
from wiki.types import User

register = template.Library()

MOST_COUNTED = 99


@register.filter
def unread_notifications(user: User) -> int:
    return Notification.objects.visible_to(user).filter(unread=True)[:MOST_COUNTED].count()


@register.filter
def watches(user: User, item: Group | Thread | Page) -> bool:
    return Watch.objects.of(item).filter(user=user).exists()


@register.filter
def kind_name(item: Group | Thread | Page) -> str:
    return str(item._meta.model_name)
