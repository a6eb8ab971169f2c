"""Searches the database itself while the index is first being built, as after an upgrade or a restore."""

from django.db.models import Q

from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.search.finder import Hit
from wiki.search.parsing import Part
from wiki.search.sources import SOURCES, Key

FIELDS = {
    "thread": ("title", "posts__text"),
    "page": ("title", "text"),
    "resource": ("name", "description", "extracted__text"),
}
MOST_OF_A_KIND = 50


def scan(user: Reader, parts: list[Part], kind: str, group: Group | None) -> list[Hit]:
    """Return the newest items that hold every telling word as it was typed."""
    hits = []
    for name in [kind] if kind else FIELDS:
        wanted = Q((SOURCES[name].group_field, group)) if group else Q()
        for word in (word for part in parts if not part.is_stop_word for word in part.words):
            wanted &= Q(*((f"{field}__icontains", word) for field in FIELDS[name]), _connector=Q.OR)
        rows = SOURCES[name].visible_to(user).prefetch_related(None).filter(wanted).order_by("-pk")
        hits += [Hit(Key(name, pk)) for pk in rows.values_list("pk", flat=True).distinct()[:MOST_OF_A_KIND]]
    return hits
