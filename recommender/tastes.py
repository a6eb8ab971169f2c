"""Puts a scope's general list in a member's order, without NumPy, until the worker has made their own list for it.

A member's site-wide list keeps their Hash2Vec vector, and a scope's general list keeps one for each entry.
"""

from operator import mul

from recommender.engine.records import Reason
from recommender.models import PickList

SCALE = 127  # A unit vector is stored as one signed byte for each dimension.
CLOSE = 0.5  # From this cosine on, an item fits the member's taste.


def personalised(general: PickList, own: PickList) -> list[list[str]]:
    """Return the general list's entries, with those that fit the member first."""
    taste, vectors = (memoryview(bytes(row.vectors)).cast("b") for row in (own, general))
    if not taste or len(vectors) != len(taste) * len(general.entries):
        return general.entries
    cosines = {
        entry[0]: sum(map(mul, taste, vectors[place * len(taste) : (place + 1) * len(taste)])) / SCALE**2
        for place, entry in enumerate(general.entries)
    }
    close = sorted((item for item in cosines if cosines[item] >= CLOSE), key=cosines.__getitem__, reverse=True)
    return [[item, Reason.OWN_TASTE] for item in close] + [entry for entry in general.entries if entry[0] not in close]
