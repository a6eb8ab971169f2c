"""Reading a group's tree of pages. These queries follow an index, so they cost the same in a group of any size."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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
DESCENDANTS = """
    WITH RECURSIVE branch(id, parent_id, position, slug, title) AS (
        SELECT id, parent_id, position, slug, title FROM wiki_page WHERE id = %s
        UNION
        SELECT page.id, page.parent_id, page.position, page.slug, page.title
        FROM branch JOIN wiki_page page ON page.parent_id = branch.id WHERE page.trashed IS NULL
    )
    SELECT * FROM branch
"""
LAST_DESCENDANT = """
    WITH RECURSIVE edge(id, steps) AS (
        SELECT id, 0 FROM wiki_page WHERE id = %s
        UNION ALL
        SELECT (
            SELECT id FROM wiki_page WHERE group_id = %s AND parent_id = edge.id AND trashed IS NULL
            ORDER BY position DESC, id DESC LIMIT 1
        ), steps + 1 FROM edge WHERE edge.id IS NOT NULL AND steps < %s
    )
    SELECT page.id, parent_id, position, slug, title FROM edge JOIN wiki_page page ON page.id = edge.id
    ORDER BY steps DESC LIMIT 1
"""
SIBLINGS = """
    SELECT * FROM (
        SELECT id, parent_id, position, slug, title, EXISTS(
            SELECT 1 FROM wiki_page child WHERE child.parent_id = page.id AND child.trashed IS NULL
        ) AS has_children
        FROM wiki_page page WHERE group_id = %s AND {under} AND trashed IS NULL AND (position, id) {side} (%s, %s)
        ORDER BY parent_id {direction}, position {direction}, id {direction} LIMIT %s
    ) AS siblings
"""


class Node(NamedTuple):
    pk: int
    parent_id: int | None
    position: int
    slug: str
    title: str
    has_children: bool = False  # Only `read_runs` finds this out.

    @property
    def rank(self) -> tuple[int, int]:
        return self.position, self.pk


class Run(NamedTuple):
    """Up to `length` of a parent's children: those from the rank `start` on, or those before it."""

    parent_id: int | None
    length: int
    start: tuple[int, int] = (0, 0)
    backwards: bool = False


def _rows(sql: str, parameters: Sequence[int | None]) -> list[tuple]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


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
        for start, *columns in _rows(ANCESTORS.format(ids=", ".join(["%s"] * len(found))), [*found, DEEPEST]):
            found[start].append(Node(*columns))
    return found


def lineage(pk: int | None) -> list[Node]:
    return lineages([pk])[pk] if pk else []


def read_runs(group_id: int, runs: Iterable[Run]) -> dict[int | None, list[Node]]:
    """Read all the runs in one query, and return their pages in order, by parent."""
    selects, parameters = [], []
    for run in runs:
        under = "parent_id = %s" if run.parent_id else "parent_id IS NULL"
        side, direction = ("<", "DESC") if run.backwards else (">=", "ASC")
        selects.append(SIBLINGS.format(under=under, side=side, direction=direction))
        parameters += [group_id, *filter(None, [run.parent_id]), *run.start, run.length]
    return _by_parent(Node(*row) for row in _rows("UNION ALL".join(selects), parameters))


def last_descendant(group_id: int, node: Node) -> Node:
    """The page that ends the node's branch in reading order."""
    return Node(*_rows(LAST_DESCENDANT, [node.pk, group_id, DEEPEST])[0]) if node.has_children else node


def branch(page: Page) -> list[tuple[int, Node]]:
    """The page and all under it in reading order, each with its depth below the page."""
    nodes = [Node(*row) for row in _rows(DESCENDANTS, [page.pk])]
    children = _by_parent(node for node in nodes if node.pk != page.pk)
    return list(_in_reading_order([node for node in nodes if node.pk == page.pk], children))


def whole(group_id: int) -> list[tuple[int, Node]]:
    """Every page of the group in reading order, each with its depth."""
    rows = Page.objects.filter(group=group_id).values_list("pk", "parent", "position", "slug", "title")
    children = _by_parent(Node(*row) for row in rows)
    return list(_in_reading_order(children[None], children))


def _by_parent(nodes: Iterable[Node]) -> dict[int | None, list[Node]]:
    children = defaultdict(list)
    for node in sorted(nodes, key=lambda node: node.rank):
        children[node.parent_id].append(node)
    return children


def _in_reading_order(
    nodes: list[Node], children: dict[int | None, list[Node]], depth: int = 0
) -> Iterator[tuple[int, Node]]:
    for node in nodes:
        yield depth, node
        yield from _in_reading_order(children[node.pk], children, depth + 1)
