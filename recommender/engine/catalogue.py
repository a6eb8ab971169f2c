"""What is known of each item before anyone has looked at it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.engine.content import Content

FACTS = np.dtype([("scope", "i4"), ("author", "i4"), ("created", "f8"), ("family", "i8"), ("episode", "i4")])


@dataclass
class Catalogue:
    facts: np.ndarray  # A FACTS record for each item.
    content: Content

    def __post_init__(self) -> None:
        self.scope, self.author, self.created, self.family, self.episode = (
            np.ascontiguousarray(self.facts[name]) for name in FACTS.names or ()
        )

    def __len__(self) -> int:
        return len(self.facts)

    @cached_property
    def sequel(self) -> np.ndarray:
        """Each item's next episode in the same scope, or -1."""
        items = np.flatnonzero((self.episode >= 0) & (self.family != 0))
        series = np.unique(np.stack([self.scope[items], self.family[items]]), axis=1, return_inverse=True)[1].ravel()
        place = series.astype(np.int64) << 32 | self.episode[items]
        order = np.argsort(place, kind="stable")
        items, place = items[order], place[order]
        later = np.minimum(np.searchsorted(place, place, side="right"), len(items) - 1)
        sequel = np.full(len(self), -1)
        sequel[items] = np.where((place[later] > place) & (place[later] >> 32 == place >> 32), items[later], -1)
        return sequel
