"""One kind of item on one site, by the caller's own keys: fit it, keep it current, and ask it for lists."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import add, itemgetter
from typing import Any

import numpy as np

from recommender.engine import arrays, series, tuning
from recommender.engine.arrays import Matrix
from recommender.engine.catalogue import FACTS, Catalogue
from recommender.engine.collaborative import Collaborative
from recommender.engine.content import Content
from recommender.engine.counts import Counts
from recommender.engine.evidence import Evidence, Weights
from recommender.engine.hash2vec import Hash2Vec
from recommender.engine.keys import Keys
from recommender.engine.log import NOBODY, STRENGTH, UNDATED, Log, joined
from recommender.engine.methods import METHODS
from recommender.engine.network import Network
from recommender.engine.ranking import by_subject_alone, rank
from recommender.engine.readers import Ask, Audience, Readers, Reading, batches
from recommender.engine.records import FEWEST_TO_HIDE_AMONG, Access, Document, Event, Request, Suggestion
from recommender.engine.regimes import REGIMES, RELATED
from recommender.engine.threads import in_threads, one_blas_thread

EVENTS_AT_ONCE = 2000

ByUser = Mapping[str, Mapping[str, float]]  # And then by item.


class Site:
    """Give it documents (at least one), then events, then `fit` it. After that, both may keep coming."""

    collaborative: Collaborative
    weights: Weights
    network: Network | None = None

    @one_blas_thread
    def __init__(
        self,
        documents: Iterable[Document],
        pace: str,
        method: str = "blend",
        language: str = "en",
        hash2vec: Hash2Vec | None = None,
    ) -> None:
        """Kinds that are given the same `hash2vec` may be each other's `siblings`."""
        self.siblings: dict[str, Site] = {}  # By kind. What a reader viewed there also counts here.
        self.pace, self.method = pace, method
        self.users, self.items, self.scopes, self.ties = Keys({"": NOBODY}), Keys(), Keys(), Keys()
        self.log = joined([])
        self.moment: float | None = None  # Decay is measured from here, or else from the latest thing that happened.
        self.crowded: set[str] = set()  # Scopes with members enough to hide among, as of the last fit.
        self.shared: set[str] = set()  # Those and the public ones: where one person's views count for others.
        facts: list[tuple] = []
        ties: list[tuple[int, int]] = []
        content = Content.fit(self._texts(documents, facts, ties), language, METHODS[method].text, hash2vec)
        self.catalogue = Catalogue(np.array(facts, FACTS), content, self._tie_matrix(ties, len(facts)))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "counts"}

    def _texts(self, documents: Iterable[Document], facts: list[tuple], ties: list[tuple[int, int]]) -> Iterator[str]:
        """Note each document's facts and ties as its text goes by, so that no text need be kept."""
        for key, title, text, scope, created, author, folder, names in documents:
            self.items.setdefault(key, len(self.items))
            date = UNDATED if created is None else created
            ties += [(len(facts), self.ties[name]) for name in dict.fromkeys(names)]
            facts.append((self.scopes[scope], self.users[author], date, True, *series.place_of(title, folder)))
            yield f"{title}\n{text}"

    def _tie_matrix(self, ties: list[tuple[int, int]], count: int) -> Matrix:
        rows, columns = np.array(ties, np.int32).reshape(-1, 2).T
        return arrays.matrix(1, rows, columns, (count, len(self.ties) + 1))  # A matrix needs a column.

    @one_blas_thread
    def update(self, documents: Sequence[Document]) -> None:
        """Add or replace items."""
        facts: list[tuple] = []
        ties: list[tuple[int, int]] = []
        items, old = self.items.numbers(document.key for document in documents), self.catalogue
        content = old.content.with_texts(items, self._texts(documents, facts, ties))
        self.catalogue = Catalogue(
            arrays.placed(old.facts, items, np.array(facts, FACTS)),
            content,
            arrays.placed_rows(old.tie_names, items, self._tie_matrix(ties, len(facts))),
        )
        self.collaborative = self.collaborative.for_items(len(self.items))
        vars(self).pop("counts", None)

    def remove(self, keys: Iterable[str]) -> None:
        """Stop offering these items, until an `update` brings them back."""
        items = self.items.known(keys)
        if (items >= 0).any():
            self.catalogue = self.catalogue.without(items[items >= 0])
            vars(self).pop("counts", None)

    def record(self, events: Iterable[Event], forgetting: Iterable[str] = ()) -> None:
        """Add events, after dropping all earlier ones of the users in `forgetting`."""
        parts, events = [], iter(events)
        while batch := list(itertools.islice(events, EVENTS_AT_ONCE)):
            users, items, times, actions = zip(*batch, strict=True)
            item, at = self.items.known(items), np.nan_to_num(np.array(times, float), nan=UNDATED)
            strength = np.fromiter(map(STRENGTH.__getitem__, actions), np.float32)
            parts.append(tuple(column[item >= 0] for column in (self.users.numbers(users), item, at, strength)))
        self.add(parts, self.users.numbers(forgetting))

    def add(self, parts: list[tuple[np.ndarray, ...]], forgetting: np.ndarray) -> None:
        """As `record`, for events that are already numbered."""
        active = np.unique(np.concatenate([forgetting, *(part[0] for part in parts)]))
        if len(active):
            earlier: Log = self.log[self.log.involving(np.setdiff1d(active, forgetting))]
            self.log = self.log.with_histories(active, joined([earlier.events(), *parts]))
            vars(self).pop("counts", None)

    @one_blas_thread
    def fit(self, access: Access, incumbent: Weights | None = None) -> None:
        """Learn habits and weights. `incumbent`, the weights in use, stay unless others do better."""
        fixed, regime = METHODS[self.method].weights, REGIMES[self.pace]
        self.weights = fixed or regime.prior
        sizes = Counter(map(itemgetter(1), access.members))
        self.crowded = {scope for scope, size in sizes.items() if size >= FEWEST_TO_HIDE_AMONG}
        self._note_public(access)
        log = self._shareable(self.log)
        self.collaborative = Collaborative.fit(
            log.as_of(self.now), len(self.users), len(self.items), self.weights | RELATED, regime.reach
        )
        if not fixed:
            audience = self._audience(access, self.counts)
            self.weights, self.network = tuning.tune(self.counts, log, audience, regime, incumbent)

    def _note_public(self, access: Access) -> None:
        if (shared := self.crowded.union(access.public)) != self.shared:
            self.shared = shared
            vars(self).pop("counts", None)

    def _shareable(self, log: Log) -> Log:
        """In a small private scope, a pick that another's view had lifted would tell who had read it."""
        shared = np.array([scope in self.shared for scope in self.scopes])
        return log if shared.all() else log[np.flatnonzero(shared[self.catalogue.scope][log.item])]

    @property
    def now(self) -> float:
        return self.moment or max(self.log.at.max(initial=UNDATED), self.catalogue.created.max())

    @cached_property
    def counts(self) -> Counts:
        now = self.now
        own = self.log.as_of(now)
        return Counts(
            self.catalogue, self.collaborative, self._shareable(own), own, now, len(self.users), len(self.scopes)
        )

    def recommend(self, requests: Sequence[Request], access: Access, count: int) -> dict[Request, list[Suggestion]]:
        lists = dict(self.answers(requests, access, count))
        return {request: lists[request] for request in requests}

    def answers(
        self,
        requests: Sequence[Request],
        access: Access,
        count: int,
        penalties: ByUser | None = None,
        shortlists: ByUser | None = None,
        progress: Mapping[str, ByUser] | None = None,
        fitting: int = 0,
    ) -> Iterator[tuple[Request, list[Suggestion]]]:
        """Lists in no set order. The next are being ranked while the caller deals with the first.

        `access` and `penalties` need only cover the users who ask. An infinite penalty rules an item out. With
        `shortlists`, only the items that have a positive value there are ranked. `progress` has the share of an item
        that a user got through, for this kind under "" and for each sibling under its name. Up to `fitting` more picks
        follow a member's list, for their subject alone; they may repeat earlier ones.
        """
        self._note_public(access)
        if (self.users.numbers(request.user for request in requests) >= self.counts.users).any():
            del self.counts  # Someone new has no history, but needs a row.
        audience = self._audience(access, self.counts)
        keys = {kind: list(site.items) for kind, site in ({"": self} | self.siblings).items()}

        def answer(batch: Sequence[Request]) -> Iterable[tuple[Request, list[Suggestion]]]:
            weights, network = (RELATED, None) if batch[0].about else (self.weights, self.network)
            among = None if shortlists is None else self._matrix(batch, shortlists)
            evidence = Evidence(self._readers(batch, audience, progress or {}), weights, among)
            reasons, penalty = [signal.reason for signal in evidence.signals], self._matrix(batch, penalties or {})
            lists = rank(evidence, weights, network, penalty, count).suggestions(keys, reasons)
            if fitting and not METHODS[self.method].weights and any(request.user for request in batch):
                more = by_subject_alone(evidence, weights, penalty, fitting).suggestions(keys, reasons)
                lists = list(map(add, lists, more))
            return zip(batch, lists, strict=True)

        plain, related = [], []
        for request in dict.fromkeys(requests):
            if (request.scope and request.scope not in self.scopes) or (
                request.about and request.about not in self.items
            ):
                yield request, []
            elif request.about:
                related.append(request)
            else:
                plain.append(request)
        with one_blas_thread:
            for answers in in_threads(answer, [*batches(plain), *batches(related)]):
                yield from answers

    def _readers(self, requests: Sequence[Request], audience: Audience, progress: Mapping[str, ByUser]) -> Readers:
        asks = [
            Ask(self.users[user], self.scopes[scope] if scope else -1, self.items[about] if about else -1)
            for user, scope, about in requests
        ]
        elsewhere = [site._reading(requests, progress.get(kind, {})) for kind, site in self.siblings.items()]
        readers = Readers(self.counts, audience, asks, self._matrix(requests, progress.get("", {})), elsewhere)
        if METHODS[self.method].follows_paper and self.pace == "forum":
            has_joined = readers.member.any(axis=1) & (readers.about < 0)
            readers.readable[has_joined] &= readers.member[has_joined]
        return readers

    def _reading(self, requests: Sequence[Request], progress: ByUser) -> Reading:
        users = self.users.known(request.user for request in requests)
        return Reading.of(self.catalogue.content, self.log, users, self._matrix(requests, progress))

    def tastes(self, users: Sequence[str], progress: Mapping[str, ByUser]) -> np.ndarray:
        """Return (users, dimensions): each one's place in the shared space, by their latest views of every kind."""
        requests = [Request(user) for user in users]
        readings = [
            site._reading(requests, progress.get(kind, {})) for kind, site in ({"": self} | self.siblings).items()
        ]
        return arrays.unit(np.sum([reading.total() for reading in readings], axis=0))

    def vectors(self, keys: Iterable[str]) -> np.ndarray:
        """Return (items, dimensions): each one's place in the shared space."""
        return self.catalogue.content.space.vectors[self.items.known(keys)]

    def _matrix(self, requests: Sequence[Request], by_user: ByUser) -> Matrix:
        cells = [
            (value, row, self.items[item])
            for row, request in enumerate(requests)
            for item, value in by_user.get(request.user, {}).items()
            if item in self.items
        ]
        values, rows, items = np.array(cells).reshape(-1, 3).T
        return arrays.matrix(values, rows, items, (len(requests), len(self.items)))

    def _audience(self, access: Access, counts: Counts) -> Audience:
        def incidence(pairs: Collection[tuple[str, str]]) -> Matrix:
            users, scopes = self.users.known(map(itemgetter(0), pairs)), self.scopes.known(map(itemgetter(1), pairs))
            known = (users >= 0) & (scopes >= 0)
            return arrays.matrix(1, users[known], scopes[known], (counts.users, counts.scopes))

        public = set(access.public)
        return Audience(
            np.array([s in public for s in self.scopes]), incidence(access.members), incidence(access.barred)
        )
