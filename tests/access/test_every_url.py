import pkgutil
import re
from importlib import import_module
from operator import attrgetter

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access import routes
from tests.access.routes import EVERYONE, MEMBERS, SECRET
from wiki.core.fragments import FragmentNode
from wiki.groups.actions import update_group
from wiki.models import Token

# The wiki furnishes the world first, as the others build on its rows.
NAMES = sorted((module.name for module in pkgutil.iter_modules(routes.__path__)), key=lambda name: name != "wiki")
MODULES = [import_module(f"{routes.__name__}.{name}") for name in NAMES]
ROUTES = [route for module in MODULES for route in module.ROUTES]


@pytest.fixture
def world(cast, settings, stand_in):
    cast.settings, cast.stand_in = settings, stand_in
    update_group(cast.owner, cast.group, name=f"{SECRET} club", description=f"About {SECRET}")
    for module in MODULES:
        if hasattr(module, "furnish"):
            module.furnish(cast)
    call_command("recommend")
    return cast


def url_names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from url_names(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix)
        elif entry.name or not hasattr(entry.callback, "view_initkwargs"):  # allauth has nameless redirects.
            yield f"{prefix}{entry.name}"


def test_every_url_has_a_rule():
    assert not (unknown := set(url_names(get_resolver())) ^ {route.name for route in ROUTES}), " ".join(unknown)


def is_refusal(response):
    return response.status_code in (401, 403, 404, 405) or response.get("Location", "").startswith("/accounts/login/")


def send(as_, user, route, method, url):
    if not route.name.startswith("wiki_api:"):
        return getattr(as_(user), method)(url, route.data)
    token = {"Authorization": f"Bearer {Token.issue(user, 'walk', 'write')}"} if user.is_authenticated else {}
    as_json = {} if method == "get" or route.multipart else {"content_type": "application/json"}
    return getattr(Client(), method)(url, route.data, headers=token | {"If-Match": "*"}, **as_json)


def url_of(route, world):
    arguments = [word[1:] if word[0] == "=" else attrgetter(word)(world) for word in route.arguments.split()]
    return reverse(route.name, args=arguments)


@pytest.mark.parametrize("person", sorted(EVERYONE))
def test_each_url_admits_whom_it_should_and_shows_outsiders_nothing_private(world, as_, person):
    faults = []
    for route in ROUTES:
        url = url_of(route, world)
        for method in [route.method] if route.name.startswith("wiki_api:") else ["get", "post"]:
            with transaction.atomic():
                response = send(as_, getattr(world, person), route, method, url)
                body = b"".join(response) + repr(response.headers).encode()
                transaction.set_rollback(True)
            if person not in MEMBERS and SECRET.encode() in body:
                faults.append(f"{method} {route.name} leaks")
            if person not in route.allowed and not is_refusal(response):
                faults.append(f"{method} {route.name} admits: {response.status_code}")
            if person in route.allowed and method == route.method and is_refusal(response):
                faults.append(f"{method} {route.name} refuses: {response.status_code}")
    assert not faults, "\n".join(faults)


def test_fragments_name_all_that_they_use_and_carry_nothing_between_readers(world, as_, monkeypatch):
    def render_in_the_open(node, context):
        with context.push({name: value.resolve(context, ignore_failures=True) for name, value in node.values.items()}):
            return node.nodelist.render(context)

    def page(client, url):
        with transaction.atomic():
            response = client.get(url)
            transaction.set_rollback(True)
        is_page = response.status_code == 200 and "text/html" in response["Content-Type"]
        return re.sub(r'value="[\w-]{32,}"|>[^<]*</time>', "", response.text) if is_page else ""

    update_group(world.owner, world.group, join_rule="open")
    urls = [url_of(route, world) for route in ROUTES if route.name.startswith(("wiki:", "recommender", "media_jobs:"))]
    for client in map(as_, (world.owner, world.member, world.outsider, world.visitor)):
        for url in urls:
            with monkeypatch.context() as patch:
                patch.setattr(FragmentNode, "render", render_in_the_open)
                expected = page(client, url)
            assert not expected or page(client, url) == expected, url


def test_one_tab_is_current_wherever_there_are_tabs(world, as_):
    User.objects.filter(pk=world.owner.pk).update(is_superuser=True)
    client, current = as_(world.owner), {}
    for route in ROUTES:
        with transaction.atomic():
            response = client.get(url_of(route, world))
            transaction.set_rollback(True)
        if response.status_code == 200 and "text/html" in response["Content-Type"]:
            for tabs in re.findall(r'<nav class="tabs".*?</nav>', response.text, re.DOTALL):
                current[route.name] = tabs.count('aria-current="page"')
    assert "media_jobs:source_edit" in current
    assert {name: count for name, count in current.items() if count != 1} == {}


def test_a_private_group_looks_like_a_missing_one(world, as_):
    client = as_(world.visitor)
    hidden, absent = (client.get(f"/g/{slug}/").text.replace(slug, "") for slug in ("film-club", "no-such"))
    assert hidden == absent
