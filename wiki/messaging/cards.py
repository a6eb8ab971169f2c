"""A link to a thread or a resource shows as a card, to a reader who may see it now."""

import re
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, get_script_prefix, resolve

from wiki.core.http import absolute_url
from wiki.messaging.models import Message
from wiki.resources.models import Resource
from wiki.threads.models import Thread

MOST_CARDS = 3
Shared = Thread | Resource
ALSO_LEADS_TO = {"wiki:thread_unread": "wiki:thread", "wiki:resource_file": "wiki:resource"}


def with_cards(request: HttpRequest, messages: list[Message]) -> list[tuple[Message, list[Shared]]]:
    links = {message.pk: _links(request, message.text) for message in messages}
    readable: dict[str, QuerySet] = {
        "wiki:thread": Thread.objects.visible_to(request.user).select_related("group"),
        "wiki:resource": Resource.objects.visible_to(request.user).items().select_related("page__group"),
    }
    items = {
        (view, item.pk): item
        for view, rows in readable.items()
        for item in rows.filter(pk__in=[pk for found in links.values() for its, pk in found if its == view])
    }
    return [(message, [items[link] for link in links[message.pk] if link in items]) for message in messages]


def _links(request: HttpRequest, text: str) -> list[tuple[str, int]]:
    links = []
    for url in re.findall(re.escape(absolute_url("/", request)) + r"[a-z0-9/]{1,60}", text):
        try:
            match = resolve("/" + urlsplit(url).path.removeprefix(get_script_prefix()).rstrip("/") + "/")
        except Resolver404:
            continue
        if isinstance(pk := match.kwargs.get("pk"), int) and pk < 2**63:
            links.append((ALSO_LEADS_TO.get(match.view_name, match.view_name), pk))
    return list(dict.fromkeys(links))[:MOST_CARDS]
