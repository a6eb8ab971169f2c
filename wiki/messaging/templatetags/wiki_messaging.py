from urllib.parse import urlencode

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from precompiled import counted
from wiki.core.http import absolute_url
from wiki.core.types import User
from wiki.messaging.models import Message

register = template.Library()


@register.filter
def unread_messages(user: User) -> int:
    return _unread(user)


@counted
def _unread(user: User) -> QuerySet:
    return Message.objects.filter(recipient=user, unread=True)


@register.simple_tag(takes_context=True)
def share_url(context: template.Context) -> str:
    link = absolute_url((context.get("thread") or context["resource"]).get_absolute_url(), context["request"])
    return f"{reverse('wiki_messaging:start')}?{urlencode({'text': link})}"
