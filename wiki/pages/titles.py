"""Which page a title means. Of namesakes it is the nearest, and `Parent/Title` names one by its place."""

from collections import defaultdict
from collections.abc import Collection

from wiki.groups.models import Group
from wiki.markup.names import key_of
from wiki.pages import tree
from wiki.pages.models import FormerName, Page
from wiki.pages.tree import Node


def pages_named(group: Group, keys: Collection[str], near: int | None = None) -> dict[str, Page]:
    """A page that has a title now wins over one that had it before. `near` is the id of the page that asks."""
    pages = group.pages.only("group", "slug", "key", "kind", "mount")
    found = _nearest(list(pages.filter(key__in=keys)), near)
    if unknown := set(keys) - set(found):
        names = FormerName.objects.filter(page__group=group, page__trashed=None, key__in=unknown)
        former = list(names.order_by("pk").values_list("key", "page"))
        renamed = pages.in_bulk([pk for _key, pk in former])
        found |= {key: renamed[pk] for key, pk in former if pk in renamed}
    if paths := {key: key_of(key.rpartition("/")[2]) for key in keys if "/" in key and key not in found}:
        found |= _by_path(list(pages.filter(key__in=paths.values())), paths, near)
    return found


def path_of(line: list[Node]) -> str:
    return "/".join(node.title for node in line)


def _nearest(pages: list[Page], near: int | None) -> dict[str, Page]:
    if len({page.key for page in pages}) < len(pages):
        pages, _lines = _by_distance(pages, near)
    return {page.key: page for page in reversed(pages)}


def _by_path(pages: list[Page], paths: dict[str, str], near: int | None) -> dict[str, Page]:
    """`paths` gives the key of the last title in each path. A path may leave out the titles at its start."""
    pages, lines = _by_distance(pages, near)
    namesakes = defaultdict(list)
    for page in reversed(pages):
        namesakes[page.key].append(page)
    return {
        path: page
        for path, key in paths.items()
        for page in namesakes[key]
        if f"/{key_of(path_of(lines[page.pk]))}".endswith(f"/{path.removeprefix('/')}")
    }


def _by_distance(pages: list[Page], near: int | None) -> tuple[list[Page], dict[int, list[Node]]]:
    """Sort the pages: those that share most ancestors with `near` come first, and of those the highest."""
    lines = tree.lineages([page.pk for page in pages] + ([near] if near and pages else []))
    origin = {node.pk for node in lines.get(near or 0, [])}

    def distance(page: Page) -> tuple[int, int, int]:
        line = {node.pk for node in lines[page.pk]}
        return -len(origin & line), len(line), page.pk

    return sorted(pages, key=distance), lines
