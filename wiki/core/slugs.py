import itertools
import re
import unicodedata

from django.db.models import QuerySet

LONGEST = 100
KEPT = re.compile(r"[\w\s./-]")
SEPARATORS = re.compile(r"[\s./-]+")


def slug_of(name: str) -> str:
    """Dots and slashes part words, so `comp.graphics` gives `comp-graphics`."""
    kept = "".join(filter(_belongs, unicodedata.normalize("NFKC", name).lower()))
    return SEPARATORS.sub("-", kept).strip("-_")[:LONGEST].strip("-")


def _belongs(character: str) -> bool:
    """Django's `slugify` would drop the vowel signs of Hindi, Tamil and Thai."""
    is_vowel_sign = "\u0900" <= character < "\u2000" and unicodedata.category(character).startswith("M")
    return is_vowel_sign or bool(KEPT.match(character))


def free_slug(name: str, among: QuerySet, fallback: str) -> str:
    base = slug_of(name) or fallback
    taken = set(among.filter(slug__startswith=base).values_list("slug", flat=True))
    numbered = (f"{base}-{number}" for number in itertools.count(2))
    return next(slug for slug in itertools.chain([base], numbered) if slug not in taken)
