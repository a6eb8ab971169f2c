"""Where other apps add to the wiki. Each installed app's `wiki_hooks` module is imported at start-up."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.utils.functional import Promise

from wiki.core.types import User


class DigestLine(NamedTuple):
    title: str
    path: str
    note: str = ""


class Task(NamedTuple):
    """Things of one kind that wait for an admin's decision."""

    label: str | Promise
    path: str
    waiting: int


# Append a function that gives an admin's tasks, for their first page.
admin_tasks: list[Callable[[User], Iterable[Task]]] = []
# Append a function that gives a member's further sections of the mailed digest, by heading.
digest_sections: list[Callable[[User], dict[str, list[DigestLine]]]] = []
# Append a function that gives a member's rows for their download, by file name.
personal_data: list[Callable[[User], dict[str, Iterable[Any]]]] = []
# Append the dotted path of a django-ninja router.
api_routers: list[str] = []

slots: dict[str, list[str]] = defaultdict(list)
links: dict[str, list[tuple[str, str | Promise]]] = defaultdict(list)
in_use: dict[str, Callable[[], bool]] = {}
url_modules: list[str] = []
views_under: dict[str, set[str]] = defaultdict(set)


def fill_slot(slot: str, template: str) -> None:
    """Render `template`, with the page's context, wherever a wiki template has `{% wiki_slot slot %}`."""
    slots[slot].append(template)


def add_link(menu: str, url_name: str, label: str | Promise) -> None:
    """Add to the "main", "member" (main, when signed in), "account" or "admin" menu."""
    links[menu].append((url_name, label))


def hide_until_used(url_name: str, is_used: Callable[[], bool]) -> None:
    """Leave an admin's link out of the tabs, and list it on their first page, while `is_used` says no."""
    in_use[url_name] = is_used


def unused_links(menu: str) -> list[tuple[str, str | Promise]]:
    return [(url_name, label) for url_name, label in links[menu] if url_name in in_use and not in_use[url_name]()]


def place_under(url_name: str, *views: str) -> None:
    """Mark the tab or menu link to `url_name` as current in these views too."""
    views_under[url_name].update(views)


def add_urls(module: str) -> None:
    """Serve a URL module beside the wiki's own, so that a project includes only `wiki.urls`."""
    url_modules.append(module)
