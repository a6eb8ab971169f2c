"""Reads the lists that the worker wrote, and checks them against today's access. Every home page waits for this."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, starmap
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from precompiled import precompiled
from recommender import tastes
from recommender.engine.records import Reason
from recommender.history import is_logged
from recommender.models import VISIT, Entry, Impression, ListKey, PickList, Showing
from recommender.reasons import BESIDE_AN_ITEM, reason_for
from recommender.registry import Kind, kind_of, kinds

CHECKED_AHEAD = 4
NEWEST_CONSIDERED = 100
ROW = 3  # So many picks are shown together, and one of them should fit the member.
FITTING_REASONS = {Reason.SAME_SUBJECT, Reason.OWN_TASTE, Reason.NEXT_EPISODE, Reason.TIED}


@dataclass(frozen=True)
class Pick:
    item: Any
    reason: str
    url: str
    fits: bool = False  # It is there for the member's own reading.


def picks_for(user: Any, kind: str, scope: Any = "", count: int = 3) -> list[Pick]:
    """The user's own picks, then what is popular, then the newest, until there are `count`."""
    return Picker(user, [kind], scope).picks(kind, count)


def related_to(user: Any, item: Model, count: int = 3) -> list[Pick]:
    """Items of the same kind. Until the worker has found them, what is popular in its scope stands in."""
    kind = kind_of(item)
    return Picker(user, [kind.name], kind.scope_of(item), about=str(item.pk)).picks(kind.name, count)


class Picker:
    """Picks for one page. All its kinds share two queries, and each then takes one or two for the rows shown."""

    def __init__(self, user: Any, kind_names: Iterable[str], scope: Any = "", about: str = "") -> None:
        self.user, self.scope, self.about = user, str(scope or ""), about
        self.keys = {name: self._key(name) for name in kind_names}
        self.lists = {row.kind: row for row in _lists(list(map(str, self.keys.values())))}
        self.unwanted: dict[tuple[str, str], bool] = {}
        self._check((name, entry[0]) for name, row in self.lists.items() for entry in row.entries[:CHECKED_AHEAD])

    def _key(self, kind: str) -> ListKey:
        if self.about:
            return ListKey(kind, about=self.about)
        return ListKey(kind, str(self.user.pk) if self.user.is_authenticated else "", self.scope)

    def picks(self, name: str, count: int = 3, besides: Collection[str] = ()) -> list[Pick]:
        """Return up to `count` picks. `besides` has the keys of items that the page already shows."""
        kind, row, tried = kinds[name], self.lists.get(name), {self.about, *besides}
        picks = self._first(kind, row.entries if row else [], count, tried)
        if row and row.user_id:
            picks = self._with_one_that_fits(kind, picks, row.entries, besides)
        missing = []
        if len(picks) < count and (popular := ListKey(name, scope=self.scope)) != self.keys[name]:
            entries = self._general_entries(popular)
            picks += self._first(kind, entries or [], count - len(picks), tried)
            missing = [popular] if entries is None else []
        # A written list with room left holds all that there is, so the newest need not be looked up.
        if len(picks) < count and not (row and row.written and not row.wanted and len(tried) <= count):
            picks += self._first(kind, self._newest(kind), count - len(picks), tried)
        # Asking only once something is found keeps a made-up scope from leaving a row behind.
        if (picks or row or not self.scope) and not (row and row.is_fresh):
            PickList.objects.want_keys([self.keys[name], *missing])
        return picks

    def _general_entries(self, key: ListKey) -> list[list[str]] | None:
        """Return the entries of the list that is for anyone, in this member's order, or None if it is not made yet."""
        own_key = ListKey(key.kind, self.keys[key.kind].user)
        found = {row.key: row for row in _lists([str(key), str(own_key)])}
        general, own = found.get(str(key)), found.get(str(own_key))
        if general and own and own.user_id and key.scope:
            return tastes.personalised(general, own)
        return general.entries if general else None

    def _with_one_that_fits(
        self, kind: Kind, picks: list[Pick], entries: list[list[str]], besides: Collection[str]
    ) -> list[Pick]:
        """If the first row has nothing for the member's own reading, give its last place to the best that is."""
        if not picks or any(pick.fits for pick in picks[:ROW]):
            return picks
        fitting = [entry for entry in entries if Entry(*entry).reason in FITTING_REASONS]
        for fit in self._first(kind, fitting, 1, set(besides)):
            items = [pick.item for pick in picks]
            place = min(items.index(fit.item) if fit.item in items else len(picks) - 1, ROW - 1)
            others = [pick for pick in picks if pick.item != fit.item]
            return [*others[:place], fit, *others[place:]][: len(picks)]
        return picks

    def note_shown(self, name: str, picks: list[Pick]) -> None:
        """Count one showing a visit, so that ignored picks give way but reloading changes nothing."""
        row, now = self.lists.get(name), timezone.now()
        if not row or not row.user_id or not picks or (row.shown and row.shown > now - VISIT):
            return
        if PickList.objects.filter(pk=row.pk, shown=row.shown).update(shown=now) and is_logged(self.user):
            Showing.objects.bulk_create(
                Showing(user=self.user, item_type=name, item_id=str(pick.item.pk), method=row.method) for pick in picks
            )

    def _newest(self, kind: Kind) -> list[list[str]]:
        in_scope = {kind.scope_field: self.scope} if self.scope else {}
        if not kind.model._default_manager.filter(**in_scope).exists():  # Far cheaper than the query below.
            return []
        items = kind.worth_offering(kind.visible_to(self.user)).filter(**in_scope)
        return [[str(pk)] for pk in items.order_by("-pk").values_list("pk", flat=True)[:NEWEST_CONSIDERED]]

    def _first(self, kind: Kind, entries: list[list[str]], count: int, tried: set[str]) -> list[Pick]:
        """At first only as many rows are fetched as will be shown. If some have gone, all the spares are."""
        untried = []
        for entry in entries:  # An item may be listed twice, the second time for fitting the member.
            if entry[0] not in tried:
                tried.add(entry[0])
                untried.append(entry)
        wanted = self._wanted(kind, untried)
        picks = self._fetch(kind, list(islice(wanted, count)))
        return picks if len(picks) == count else (picks + self._fetch(kind, list(wanted)))[:count]

    def _wanted(self, kind: Kind, entries: list[list[str]]) -> Iterator[Entry]:
        for entry in starmap(Entry, entries):
            if (kind.name, entry.item) not in self.unwanted:
                self._check((kind.name, other[0]) for other in entries)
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
        ids = defaultdict(set)
        for entry in entries:
            ids[kind.name].add(entry.item)
            if entry.because not in ("", self.about) or entry.because_kind:
                ids[entry.because_kind or kind.name].add(entry.because)
        rows = {
            (name, str(item.pk)): item
            for name in ids.keys() & kinds.keys()
            for item in kinds[name].fetch(self.user, list(ids[name]))
        }
        return [
            Pick(item, self._reason(kind, item, entry, rows), kind.url(item), entry.reason in FITTING_REASONS)
            for entry in entries
            if (item := rows.get((kind.name, entry.item))) and not getattr(item, "already_joined", False)
        ]

    def _reason(self, kind: Kind, item: Model, entry: Entry, rows: dict[tuple[str, str], Model]) -> str:
        if self.about and entry.reason in BESIDE_AN_ITEM:
            return str(BESIDE_AN_ITEM[entry.reason])
        reason = Reason.NONE if self.about and entry.reason == Reason.OWN_SCOPE else entry.reason
        return reason_for(kind, item, reason, rows.get((entry.because_kind or kind.name, entry.because)))


@precompiled
def _lists(keys: list[str]) -> QuerySet:
    return PickList.objects.filter(pk__in=keys)


@precompiled
def _impressions(user: Any, kind_names: list[str], ids: list[str]) -> QuerySet:
    rows = Impression.objects.filter(user=user.pk, item_type__in=kind_names, item_id__in=ids)
    return rows.values_list("item_type", "item_id", "action").distinct()
