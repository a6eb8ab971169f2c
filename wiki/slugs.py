import itertools

from django.db.models import QuerySet
from django.utils.text import slugify

LONGEST = 100


def slug_of(name: str) -> str:
    """Dots and slashes part words, so `comp.graphics` gives `comp-graphics`."""
    return slugify(name.replace(".", " ").replace("/", " "), allow_unicode=True)[:LONGEST].strip("-")


def free_slug(name: str, among: QuerySet, fallback: str) -> str:
    base = slug_of(name) or fallback
    taken = set(among.filter(slug__startswith=base).values_list("slug", flat=True))
    numbered = (f"{base}-{number}" for number in itertools.count(2))
    return next(slug for slug in itertools.chain([base], numbered) if slug not in taken)
