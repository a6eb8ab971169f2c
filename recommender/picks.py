"""Reads the lists that the worker wrote, and checks them against today's access. Every home page waits for this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.utils import timezone

from precompiled import precompiled
from recommender.history import is_logged
from recommender.models import VISIT, Impression, ListKey, PickList, Showing
from recommender.reasons import BESIDE_AN_ITEM, reason_for
from recommender.registry import Kind, kind_of, kinds

CHECKED_AHEAD = 8
NEWEST_CONSIDERED = 100


@dataclass(frozen=True)
class Pick:
    item: Any
    reason: str
    url: str


class Entry(NamedTuple):
    item: str
    signal: str = ""
    because: str = ""


def picks_for(user: Any, kind: str, scope: Any = "", count: int = 3) -> list[Pick]:
    """The user's own picks, then what is popular, then the newest, until there are `count`."""
    return Picker(user, [kind], scope).picks(kind, count)


def related_to(user: Any, item: Model, count: int = 3) -> list[Pick]:
    """Items of the same kind. Until the worker has found them, what is popular in its scope stands in."""
    kind = kind_of(item)
    return Picker(user, [kind.name], kind.scope_of(item), about=str(item.pk)).picks(kind.name, count)


class Picker:
    """Picks for one page. All its kinds share two queries, and each then takes one more for the rows shown."""

    def __init__(self, user: Any, kind_names: Iterable[str], scope: Any = "", about: str = "") -> None:
        self.user, self.scope, self.about = user, str(scope or ""), about
        self.keys = {name: self._keys(name) for name in kind_names}
        self.unwanted: dict[tuple[str, str], bool] = {}

    def _keys(self, kind: str) -> list[ListKey]:
        """The list to show, and the one to fall back on."""
        popular = ListKey(kind, scope=self.scope)
        if self.about:
            return [ListKey(kind, about=self.about), popular]
        return [popular._replace(user=str(self.user.pk)), popular] if self.user.is_authenticated else [popular]

    @cached_property
    def lists(self) -> dict[str, PickList]:
        keys = [key for pair in self.keys.values() for key in pair]
        return {row.key: row for row in _lists(list(map(str, keys)))}

    def picks(self, name: str, count: int = 3) -> list[Pick]:
        kind, rows = kinds[name], [self.lists.get(str(key)) for key in self.keys[name]]
        if not self.unwanted:
            self._check((other, entry.item) for other in self.keys for entry in self._stored(other)[:CHECKED_AHEAD])
        stored = self._stored(name)
        picks = self._first(kind, stored, count)
        # A written list with room left holds all that there is, so the newest need not be looked up.
        if len(picks) < count and not (rows[0] and rows[0].written and not rows[0].wanted and len(stored) < count):
            picks += self._first(kind, self._newest(kind, stored), count - len(picks))
        # Asking only once something is found keeps a made-up scope from leaving a row behind.
        if picks or rows[0] or not self.scope:
            self._ask_for_fresh_lists(name, rows)
        return picks

    def note_shown(self, name: str, picks: list[Pick]) -> None:
        """Count one showing a visit, so that ignored picks give way but reloading changes nothing."""
        row, now = self.lists.get(str(self.keys[name][0])), timezone.now()
        if not row or not row.user_id or not picks or (row.shown and row.shown > now - VISIT):
            return
        if PickList.objects.filter(pk=row.pk, shown=row.shown).update(shown=now) and is_logged(self.user):
            Showing.objects.bulk_create(
                Showing(user=self.user, item_type=name, item_id=str(pick.item.pk), method=row.method) for pick in picks
            )

    def _stored(self, name: str) -> list[Entry]:
        entries: dict[str, Entry] = {}
        for key in self.keys[name]:
            for entry in self.lists[str(key)].entries if str(key) in self.lists else ():
                entries.setdefault(entry[0], Entry(*entry))
        entries.pop(self.about, None)
        return list(entries.values())

    def _newest(self, kind: Kind, stored: list[Entry]) -> list[Entry]:
        items = kind.visible_to(self.user).filter(**{kind.scope_field: self.scope} if self.scope else {})
        known = {self.about, *(entry.item for entry in stored)}
        pks = map(str, items.order_by("-pk").values_list("pk", flat=True)[:NEWEST_CONSIDERED])
        return [Entry(pk) for pk in pks if pk not in known]

    def _first(self, kind: Kind, entries: list[Entry], count: int) -> list[Pick]:
        """At first only as many rows are fetched as will be shown. If some have gone, all the spares are."""
        wanted = self._wanted(kind, entries)
        picks = self._fetch(kind, list(islice(wanted, count)))
        return picks if len(picks) == count else (picks + self._fetch(kind, list(wanted)))[:count]

    def _wanted(self, kind: Kind, entries: list[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if (kind.name, entry.item) not in self.unwanted:
                self._check((kind.name, other.item) for other in entries)
            if not self.unwanted[kind.name, entry.item]:
                yield entry

    def _check(self, items: Iterable[tuple[str, str]]) -> None:
        """Find which were dismissed or viewed. Having viewed a scope, or a related item, does not rule it out."""
        new = dict.fromkeys(items, False)
        if new and self.user.is_authenticated:
            names, ids = (list(set(column)) for column in zip(*new, strict=True))
            for name, item_id, action in _impressions(self.user, names, ids):
                if action == Impression.Action.DISMISS or not (self.about or kinds[name].is_scope):
                    new[name, item_id] = True
        self.unwanted |= new

    def _fetch(self, kind: Kind, entries: list[Entry]) -> list[Pick]:
        if not entries:
            return []
        ids = {pk for entry in entries for pk in (entry.item, entry.because)} - {"", self.about}
        items = {str(item.pk): item for item in kind.fetch(self.user, list(ids))}
        return [
            Pick(item, self._reason(kind, item, entry, items), kind.url(item))
            for entry in entries
            if (item := items.get(entry.item)) and not getattr(item, "already_joined", False)
        ]

    def _reason(self, kind: Kind, item: Model, entry: Entry, items: dict[str, Model]) -> str:
        if self.about and entry.signal in BESIDE_AN_ITEM:
            return str(BESIDE_AN_ITEM[entry.signal])
        signal = "" if self.about and entry.signal == "group" else entry.signal
        return reason_for(kind, item, signal, items.get(entry.because))

    def _ask_for_fresh_lists(self, name: str, rows: list[PickList | None]) -> None:
        first, keys = rows[0], self.keys[name]
        if first and (first.wanted or (first.written and first.written > timezone.now() - VISIT)):
            return
        PickList.objects.want_keys([keys[0], *(key for key, row in zip(keys[1:], rows[1:], strict=True) if not row)])


@precompiled
def _lists(keys: list[str]) -> QuerySet:
    return PickList.objects.filter(pk__in=keys)


@precompiled
def _impressions(user: Any, kind_names: list[str], ids: list[str]) -> QuerySet:
    rows = Impression.objects.filter(user=user.pk, item_type__in=kind_names, item_id__in=ids)
    return rows.values_list("item_type", "item_id", "action").distinct()
