"""Runs queries against the part of the index that one member may read."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet
from tantivy import Occur, Query

from precompiled import precompiled
from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.search import store
from wiki.search.sources import SOURCES, Key, Source

PASSAGE_WEIGHT = 0.7  # So that one passage of a long book does not outrank the page on the subject.
CHECKED_FOR_A_WORD = 20


class Hit(NamedTuple):
    key: Key
    passage: int = 0  # Counted from 1, or 0 if the item is in one piece.


def term(field: str, value: str | int) -> Query:
    return Query.term_query(store.SCHEMA, field, value, index_option="freq" if isinstance(value, str) else "basic")


def phrase(field: str, values: list[str], slop: int = 0) -> Query:
    return Query.phrase_query(store.SCHEMA, field, [*values], slop) if len(values) > 1 else term(field, values[0])


def all_of(*queries: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def any_of(*queries: Query) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


@precompiled
def _readable_groups(user: Reader) -> QuerySet:
    return Group.objects.visible_to(user).values_list("pk", flat=True)


class Finder:
    def __init__(self, user: Reader, kind: str = "", group: Group | None = None) -> None:
        self.user, self.searcher = user, store.searcher()
        groups = [pk for pk in _readable_groups(user) if group is None or pk == group.pk]
        filters = [Query.term_set_query(store.SCHEMA, "group", groups)]
        if kind:
            filters.append(Query.term_query(store.SCHEMA, "kind", kind, index_option="basic"))
        self.filter = unscored(all_of(*filters))

    def best(self, query: Query, count: int) -> list[Hit]:
        """Return the best hits as the index knows them. They must still pass `readable`."""
        found = self.searcher.search(all_of(query, self.filter), count, count=False).hits
        addresses, names = [address for _, address in found], list(SOURCES)
        columns = [self.searcher.fast_field_values(name, addresses) for name in ("source", "pk", "passage")]
        scored = [
            (score * (PASSAGE_WEIGHT if passage else 1), Hit(Key(names[source], pk), passage))
            for (score, _), source, pk, passage in zip(found, *columns, strict=True)
        ]
        return [hit for _, hit in sorted(scored, key=lambda pair: (-pair[0], -pair[1].key.pk))]

    def openings(self, query: Query, count: int) -> list[list[str]]:
        """Return the first stems of each of the best matches."""
        found = self.searcher.search(all_of(query, self.filter), count, count=False).hits
        return [self.searcher.doc(address)["opening"][0].decode().split() for _, address in found]

    def count(self, query: Query) -> int:
        return self.searcher.search(all_of(query, self.filter), 1).count  # type: ignore[attr-defined]

    def finds(self, query: Query) -> bool:
        """Whether the member can read anything that matches."""
        return bool(readable(self.user, self.best(query, CHECKED_FOR_A_WORD)))


def readable(user: Reader, hits: list[Hit]) -> list[Hit]:
    """Keep the first hit of each thread, page or file that the database says the user may read now."""
    pks = defaultdict(list)
    wholes: dict[Key, tuple[str, int]] = {}
    for hit in hits:
        pks[hit.key.source].append(hit.key.pk)
    for name, ids in pks.items():
        wholes |= {Key(name, pk): (SOURCES[name].kind, whole) for pk, whole in _WHOLES[name](user, ids)}
    firsts: dict[tuple[str, int], Hit] = {}
    for hit in hits:
        if hit.key in wholes:
            firsts.setdefault(wholes[hit.key], hit)
    return list(firsts.values())


def _wholes_of(source: Source) -> Callable[[Reader, list[int]], list]:
    def rows(user: Reader, ids: list[int]) -> QuerySet:
        items = source.visible_to(user).prefetch_related(None).filter(pk__in=ids)
        return items.values_list("pk", source.whole_field)

    return precompiled(rows)


_WHOLES = {name: _wholes_of(source) for name, source in SOURCES.items()}
