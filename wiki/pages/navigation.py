"""The part of the tree that stands beside a page, with the page's trail and its neighbours in reading order."""

from functools import cached_property
from html import escape
from urllib.parse import quote

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from wiki.core.addresses import STAND_IN, address
from wiki.groups.models import Group
from wiki.pages import tree
from wiki.pages.models import Page
from wiki.pages.tree import Node, Run

NEIGHBOURS = 20  # Shown on each side of the page, and of each of its ancestors.
CHILDREN = 2 * NEIGHBOURS


class Outline:
    """Some of a group's tree, as nested lists. It is written without a template, which would take ten times as long."""

    def __init__(self, group: Group, current: int | None = None) -> None:
        self.group, self.current = group, current
        self.children: dict[int | None, list[Node]] = {}
        self._cut_before: set[int | None] = set()
        self._cut_after: set[int | None] = set()
        self._before_slug, _slug, self._after_slug = address("wiki:page", group.slug, STAND_IN).rpartition(STAND_IN)
        self._unfold = escape(_("Pages under this one"))

    def url(self, node: Node) -> str:
        return f"{self._before_slug}{quote(node.slug)}{self._after_slug}"

    def show(self, parent_id: int | None, nodes: list[Node], start: int, stop: int) -> None:
        """Show a slice of the nodes under a parent. A link to the whole list stands for any that are left out."""
        self.children[parent_id] = nodes[max(start, 0) : stop]
        if start > 0:
            self._cut_before.add(parent_id)
        if stop < len(nodes):
            self._cut_after.add(parent_id)

    def html(self, parent_id: int | None = None) -> SafeString:
        items = [self._item(node) for node in self.children[parent_id]]
        if parent_id in self._cut_before:
            items.insert(0, self._more(parent_id))
        if parent_id in self._cut_after:
            items.append(self._more(parent_id))
        return mark_safe(f"<ul>{''.join(items)}</ul>")

    def _item(self, node: Node) -> str:
        is_open = bool(self.children.get(node.pk))
        current = ' aria-current="page"' if node.pk == self.current else ""
        row = f'<a href="{self.url(node)}"{current} dir="auto">{escape(node.title)}</a>'
        if node.has_children:
            row += f'<button type="button" aria-expanded="{str(is_open).lower()}" aria-label="{self._unfold}"></button>'
        below = self.html(node.pk) if is_open else ""
        return f'<li data-page="{node.pk}" data-place="{node.parent_id or ""}:{node.position}">{row}{below}</li>'

    def _more(self, parent_id: int | None) -> str:
        url = address("wiki:pages", self.group.slug) + (f"?under={parent_id}" if parent_id else "")
        label = escape(_("More pages…"))
        return f'<li class="more"><a href="{url}">{label}</a></li>'


def outline_under(
    group: Group, parent_id: int | None, start: tuple[int, int] = (0, 0), length: int = CHILDREN
) -> Outline:
    outline = Outline(group)
    outline.show(parent_id, tree.read_runs(group.pk, [Run(parent_id, length + 1, start)])[parent_id], 0, length)
    return outline


class Navigation:
    """Takes one query for a page at the top, one more for its ancestors, and at most one for the previous page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.ancestors = tree.lineage(page.parent_id)
        self.line = [*self.ancestors, Node(page.pk, page.parent_id, page.position, page.slug, page.title)]
        runs = [Run(page.pk, CHILDREN + 1)]
        for node in self.line:
            runs.append(Run(node.parent_id, NEIGHBOURS + 1, node.rank, backwards=True))
            runs.append(Run(node.parent_id, NEIGHBOURS + 2, node.rank))
        self._read = tree.read_runs(page.group_id, runs)
        self.outline = Outline(page.group, page.pk)
        self.outline.show(page.pk, self._read[page.pk], 0, CHILDREN)
        for node in self.line:
            place = len(self._before(node))
            self.outline.show(node.parent_id, self._read[node.parent_id], place - NEIGHBOURS, place + NEIGHBOURS + 1)

    def _before(self, node: Node) -> list[Node]:
        return [sibling for sibling in self._read[node.parent_id] if sibling.rank < node.rank]

    def _after(self, node: Node) -> list[Node]:
        return [sibling for sibling in self._read[node.parent_id] if sibling.rank > node.rank]

    def _link(self, node: Node) -> dict[str, str]:
        return {"url": self.outline.url(node), "title": node.title}

    @property
    def trail(self) -> list[dict[str, str]]:
        return [self._link(node) for node in self.ancestors]

    @cached_property
    def children(self) -> list[dict[str, str]]:
        return [self._link(node) for node in self.outline.children[self.page.pk]]

    @cached_property
    def previous(self) -> dict[str, str] | None:
        if earlier := self._before(self.line[-1]):
            return self._link(tree.last_descendant(self.page.group_id, earlier[-1]))
        return self._link(self.ancestors[-1]) if self.ancestors else None

    @cached_property
    def next(self) -> dict[str, str] | None:
        following = [self._read[self.page.pk], *map(self._after, reversed(self.line))]
        return next((self._link(nodes[0]) for nodes in following if nodes), None)
