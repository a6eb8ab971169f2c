"""What is known of each item before anyone has looked at it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.content import Content
from recommender.engine.series import Place

TIE_SIZE_EXPONENT = -0.5
ITEMS_PER_TIE = 100
FACTS = np.dtype(
    [("scope", "i4"), ("author", "i4"), ("created", "f8"), ("present", "?"), *((name, "i8") for name in Place._fields)]
)


@dataclass
class Catalogue:
    facts: np.ndarray  # A FACTS record for each item.
    content: Content
    tie_names: Matrix  # (items, ties): 1 where an item has the tie.

    def __post_init__(self) -> None:
        facts = self.facts
        self.scope, self.author, self.created, self.present, self.work = (
            np.ascontiguousarray(facts[name]) for name in ("scope", "author", "created", "present", "work")
        )
        is_track = _are_tracks(facts)
        self.family = np.where(is_track, facts["album"], facts["family"])
        self.series = np.where(is_track, facts["album"], facts["series"])
        self.episode = np.where(is_track, facts["track"], facts["episode"])
        self.is_serial_file = (self.series != 0) & (self.work != 0)

    def __len__(self) -> int:
        return len(self.facts)

    def without(self, items: np.ndarray) -> Self:
        """Return the catalogue with these items off offer. They still say what their viewers like."""
        facts = self.facts.copy()
        facts["present"][items] = False
        return replace(self, facts=facts)

    @cached_property
    def sequel(self) -> np.ndarray:
        """Each item's next episode in the same scope, or -1."""
        items = np.flatnonzero(self.series)
        series = np.unique(np.stack([self.scope[items], self.series[items]]), axis=1, return_inverse=True)[1].ravel()
        place = arrays.pair_keys(series, self.episode[items])
        order = np.argsort(place, kind="stable")
        order = order[self.present[items[order]]]
        later = np.searchsorted(place[order], place, side="right")
        sequel = np.full(len(self), -1)
        sequel[items] = np.where(np.append(series[order], -1)[later] == series, np.append(items[order], -1)[later], -1)
        return sequel

    @cached_property
    def ties(self) -> Matrix:
        """Return (items, ties), weighted so that a tie of two items counts for more than a tag on hundreds."""
        sizes = np.bincount(self.tie_names.indices, minlength=self.tie_names.shape[1])
        return arrays.scaled(self.tie_names, columns=np.maximum(sizes - 1, 1) ** TIE_SIZE_EXPONENT)

    @cached_property
    def tied_items(self) -> Matrix:
        return arrays.top_per_row(self.ties.T.tocsr(), ITEMS_PER_TIE)

    @cached_property
    def copies(self) -> Matrix:
        """Works by their files, for the works that have several."""
        works, work, counts = np.unique(self.work, return_inverse=True, return_counts=True)
        items = np.flatnonzero((counts[work] > 1) & (self.work != 0))
        return arrays.matrix(1, work[items], items, (len(works), len(self)))


def _are_tracks(facts: np.ndarray) -> np.ndarray:
    """Find the files whose leading number continues a sure track's, as "10 Night" does "09 Dusk"."""
    tracks = facts["album"] != 0
    sure = np.isin(facts["series"], facts["album"][tracks])
    albums = np.unique(np.append(facts["album"][tracks], facts["series"][sure]), return_inverse=True)[1]
    numbers = np.append(facts["track"][tracks], facts["episode"][sure])
    places, place = np.unique(arrays.pair_keys(albums, numbers), return_inverse=True)
    runs = (places - np.arange(len(places)))[place]
    doubtful_runs, sure_runs = np.split(runs, [tracks.sum()])
    tracks[tracks] = np.isin(doubtful_runs, sure_runs)
    return tracks
