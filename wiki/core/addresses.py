"""`reverse`, remembered. A page has dozens of links, and resolving each costs as much as a query."""

from functools import lru_cache

from django.urls import get_script_prefix, get_urlconf, reverse
from django.utils.translation import get_language

STAND_IN = "1987654321"


def surroundings() -> tuple:
    """All that an address depends on, besides its name and arguments."""
    return get_script_prefix(), get_urlconf(), get_language()


def address(name: str, *args: object) -> str:
    if all(isinstance(number, int) for number in args):  # All rows of a kind share one entry.
        return _pattern(name, len(args), surroundings()).format(*args)
    return _reverse(name, tuple(map(str, args)), surroundings())


@lru_cache(maxsize=1024)
def _pattern(name: str, count: int, surroundings: tuple) -> str:
    """Return the address with "{}" for each of its numbers. `reverse` leaves no other brace unquoted."""
    return reverse(name, args=[STAND_IN] * count).replace(STAND_IN, "{}")


@lru_cache(maxsize=4096)
def _reverse(name: str, args: tuple[str, ...], surroundings: tuple) -> str:
    return reverse(name, args=args)
