"""`reverse`, remembered. A page has dozens of links, and resolving each costs as much as a query."""

from functools import lru_cache

from django.urls import get_script_prefix, get_urlconf, reverse
from django.utils.translation import get_language

STAND_IN = "1987654321"


def surroundings() -> tuple:
    """All that an address depends on, besides its name and arguments."""
    return get_script_prefix(), get_urlconf(), get_language()


def address(name: str, *args: object) -> str:
    if len(args) == 1 and isinstance(args[0], int):  # All rows of a kind share one entry.
        return _reverse(name, (STAND_IN,), surroundings()).replace(STAND_IN, str(args[0]))
    return _reverse(name, tuple(map(str, args)), surroundings())


@lru_cache(maxsize=4096)
def _reverse(name: str, args: tuple[str, ...], surroundings: tuple) -> str:
    return reverse(name, args=args)
