"""Reordering and nesting pages within their group."""

from collections import defaultdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from wiki.core.batches import LARGEST_BATCH
from wiki.core.shown import require_unchanged
from wiki.core.types import User
from wiki.pages import actions, tree
from wiki.pages.models import Page


class Step(TextChoices):
    UP = "up", gettext_lazy("Up")
    DOWN = "down", gettext_lazy("Down")
    OUT = "out", gettext_lazy("Out a level")
    IN = "in", gettext_lazy("In a level")


class Side(TextChoices):
    BEFORE = "before", gettext_lazy("Before")
    AFTER = "after", gettext_lazy("After")
    UNDER = "under", gettext_lazy("Under")


@transaction.atomic
def place_page(user: User, page: Page, parent: Page | None, position: int | None = None) -> Page:
    """Put the page under `parent` with so many siblings before it, or else last. Its children go with it."""
    return _place(_locked(user, page, None), parent, position)


@transaction.atomic
def place_beside(user: User, page: Page, side: str, other: Page, *, shown: str | None = None) -> Page:
    page = _locked(user, page, shown)
    if not (current := page.group.pages.brief().filter(pk=other.pk).first()):
        raise ValidationError(actions.PLACE_IS_GONE)
    return _place_beside(page, side, current)


@transaction.atomic
def step_page(user: User, page: Page, step: str, *, shown: str | None = None) -> Page:
    """Move the page by one place. At the edge of the tree, it stays where it is."""
    page = _locked(user, page, shown)
    siblings = list(tree.children_of(page.group_id, page.parent_id).values_list("pk", flat=True))
    place = siblings.index(page.pk)
    previous = siblings[place - 1] if place else None
    following = siblings[place + 1] if place + 1 < len(siblings) else None
    side, other = {
        Step.UP: (Side.BEFORE, previous),
        Step.DOWN: (Side.AFTER, following),
        Step.IN: (Side.UNDER, previous),
        Step.OUT: (Side.AFTER, page.parent_id),
    }[Step(step)]
    return _place_beside(page, side, Page.objects.brief().get(pk=other)) if other else page


def _locked(user: User, page: Page, shown: str | None) -> Page:
    page = actions.lock_page(user, page)
    require_unchanged(shown, page.place, _("Someone else has just moved pages here. Look again."))
    return page


def _place_beside(page: Page, side: str, other: Page) -> Page:
    if side == Side.UNDER:
        return _place(page, other, None)
    if other == page:
        return page
    siblings = tree.children_of(page.group_id, other.parent_id).exclude(pk=page.pk)
    place = list(siblings.values_list("pk", flat=True)).index(other.pk)
    return _place(page, other.parent, place + 1 if side == Side.AFTER else place)


def _place(page: Page, parent: Page | None, position: int | None) -> Page:
    if page.parent_id != (parent.pk if parent else None):
        _adopt(page, parent)
    siblings = tree.children_of(page.group_id, page.parent_id).exclude(pk=page.pk)
    positions = list(siblings.values_list("pk", "position"))
    page.position = len(positions) if position is None else min(position, len(positions))
    positions.insert(page.position, (page.pk, page.position))
    _renumber(positions)
    page.save(update_fields=["parent", "position"])
    return page


def _adopt(page: Page, parent: Page | None) -> None:
    below = tree.branch(page)
    if parent and any(node.pk == parent.pk for _depth, node in below):
        raise ValidationError({"parent": _("A page cannot go under itself.")})
    actions.require_room_under(page.group, parent, levels=1 + max(depth for depth, _node in below))
    page.parent = parent
    if actions.is_taken(page, page.title):
        raise ValidationError({"parent": actions.TITLE_TAKEN})


def _renumber(positions: list[tuple[int, int]]) -> None:
    """Number the pages from 0. Those that shift by the same amount are written together."""
    shifts = defaultdict(list)
    for wanted, (pk, position) in enumerate(positions):
        if wanted != position:
            shifts[wanted - position].append(pk)
    for shift, pks in shifts.items():
        for start in range(0, len(pks), LARGEST_BATCH):
            Page.objects.filter(pk__in=pks[start : start + LARGEST_BATCH]).update(position=F("position") + shift)
