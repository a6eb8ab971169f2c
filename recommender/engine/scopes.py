"""Recommends the scopes themselves, such as groups. A scope is known by what is in it, and by who is active there."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.log import DAY, UNDATED
from recommender.engine.readers import Audience, Readers
from recommender.engine.records import Document, Request
from recommender.engine.site import ByUser, Site
from recommender.engine.space import Space

ITEMS_DIGESTED = 100
CHARACTERS_EACH = 200


class Digest:
    """The beginnings of each scope's latest items."""

    def __init__(self) -> None:
        self.lines: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=ITEMS_DIGESTED))

    def reading(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.lines[document.scope].append(f"{document.title}\n{document.text}"[:CHARACTERS_EACH])
            yield document

    def describe(self, scope: Document) -> Document:
        return scope._replace(text="\n".join([scope.text, *self.lines[scope.key]]), scope=scope.key)


class ScopeSite(Site):
    """Each item is its own scope. It stays on offer to someone who has read there, until they join."""

    def sum_items_of(self, site: Site) -> None:
        """Make each scope's vector the sum of its items' vectors in `site`, as the paper does."""
        scope = self.items.known(site.scopes)[site.catalogue.scope]
        items = np.flatnonzero(scope >= 0)
        membership = arrays.matrix(1, scope[items], items, (len(self.items), len(site.items)))
        self.catalogue.content.space = Space.of(arrays.unit(membership @ site.catalogue.content.space.vectors))

    def follow(self, sites: Iterable[Site], members: Iterable[tuple[str, str]], users: Sequence[str] | None) -> None:
        """Take over what `users`, or everyone, did in `sites`. Being a member counts as an undated visit."""
        parts: list[tuple[np.ndarray, ...]] = []
        for site in sites:
            log = site.log if users is None else site.log[site.log.involving(site.users.known(users))]
            scope = self.items.known(site.scopes)[site.catalogue.scope[log.item]]
            # One visit a day says as much as many.
            ends = np.diff(np.stack([log.user, scope, log.at // DAY]), append=-2).any(axis=0) & (scope >= 0)
            parts.append(
                (self.users.numbers(site.users)[log.user[ends]], scope[ends], log.at[ends], log.strength[ends])
            )
        pairs = [(self.users[user], self.items[scope]) for user, scope in members if scope in self.items]
        user, scope = np.array(pairs, np.int64).reshape(-1, 2).T
        active = np.concatenate([user[:0], *(arrays.pair_keys(part[0], part[1]) for part in parts)])
        idle = ~np.isin(arrays.pair_keys(user, scope), active)
        parts.append((user[idle], scope[idle], np.full(idle.sum(), UNDATED), np.ones(idle.sum(), np.float32)))
        self.add(parts, self.users.numbers(users or ()))

    def _readers(self, requests: Sequence[Request], audience: Audience, progress: Mapping[str, ByUser]) -> Readers:
        readers = super()._readers(requests, audience, progress)
        readers.exclude(Matrix(readers.member[:, self.catalogue.scope]))
        return readers
