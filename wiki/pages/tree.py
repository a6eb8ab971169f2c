"""Reading a group's tree of pages. No query here reads more rows than it returns, however large the group is."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from wiki.pages.models import Page

DEEPEST = 32  # Levels, counting the top one.
ORDER = ("position", "pk")

ANCESTORS = """
    WITH RECURSIVE line(start, id, parent_id, position, slug, title, steps) AS (
        SELECT id, id, parent_id, position, slug, title, 0 FROM wiki_page WHERE id IN ({ids})
        UNION ALL
        SELECT line.start, page.id, page.parent_id, page.position, page.slug, page.title, line.steps + 1
        FROM line JOIN wiki_page page ON page.id = line.parent_id WHERE line.steps < %s
    )
    SELECT start, id, parent_id, position, slug, title FROM line ORDER BY steps DESC
"""


class Node(NamedTuple):
    pk: int
    parent_id: int | None
    position: int
    slug: str
    title: str


def children_of(group_id: int, parent_id: int | None) -> QuerySet[Page]:
    """The pages directly under a parent, or at the top of the group, in order."""
    return Page.objects.filter(group=group_id, parent=parent_id).order_by(*ORDER)


def next_position(group_id: int, parent_id: int | None) -> int:
    last = children_of(group_id, parent_id).values_list("position", flat=True).last()
    return 0 if last is None else last + 1


def lineages(ids: Collection[int]) -> dict[int, list[Node]]:
    """For each page, its ancestors from the top down, and then the page itself."""
    found: dict[int, list[Node]] = {pk: [] for pk in ids}
    if found:
        with connection.cursor() as cursor:
            cursor.execute(ANCESTORS.format(ids=", ".join(["%s"] * len(found))), [*found, DEEPEST])
            for start, *columns in cursor.fetchall():
                found[start].append(Node(*columns))
    return found


def lineage(pk: int | None) -> list[Node]:
    return lineages([pk])[pk] if pk else []
