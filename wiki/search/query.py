from dataclasses import dataclass
from typing import Any

from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.pages.models import Page
from wiki.resources.models import Resource
from wiki.search import terms
from wiki.search.backends import matching
from wiki.search.index import Item, body_of, with_sources
from wiki.search.models import SearchEntry
from wiki.search.snippets import snippet
from wiki.threads.models import Post

# Where a word is very common, only this many of its newest uses are ranked, in titles and again in texts.
RANKED = 500
MOST_RESULTS = 200
KINDS: dict[str, type[Item]] = {"thread": Post, "page": Page, "resource": Resource}
COLUMNS = {"thread": "post", "page": "page", "resource": "resource"}

Key = tuple[str, int]


@dataclass
class Result:
    kind: str
    item: Any
    query: str

    @property
    def title(self) -> str:
        return str(self.item.thread if self.kind == "thread" else self.item)

    @property
    def group(self) -> Group:
        holder = {"thread": "thread", "resource": "page"}.get(self.kind)
        return (getattr(self.item, holder) if holder else self.item).group

    @property
    def snippet(self) -> str:
        return snippet(body_of(self.item), self.query)


def search(user: Reader, query: str, kind: str = "", group: Group | None = None) -> list[Key]:
    """What matches and the user may read, best first, with one post for each thread."""
    phrases, entries = terms.phrases(query), SearchEntry.objects.visible_to(user)
    if not phrases:
        return []
    if group:
        entries = entries.filter(group=group)
    if kind:
        entries = entries.exclude(**{COLUMNS[kind]: None})
    columns = ("score", *COLUMNS.values())
    rows = list(matching(entries, phrases).values_list(*columns)[:RANKED])
    if len(rows) == RANKED:
        rows += matching(entries, phrases, titles=True).values_list(*columns)[:RANKED]
    return _readable(user, rows, MOST_RESULTS)


def suggest(user: Reader, typed: str, count: int = 8) -> list[Key]:
    """Titles that go on from what has been typed so far."""
    *done, last = terms.words(typed)[: terms.MOST_PHRASES] or [""]
    if not last:
        return []
    phrases = terms.phrases(" ".join(done))
    entries = matching(SearchEntry.objects.visible_to(user), phrases, titles=True, prefix=last)
    return _readable(user, list(entries.values_list("score", *COLUMNS.values())[:RANKED]), 3 * count)[:count]


def _readable(user: Reader, rows: list[tuple], most: int) -> list[Key]:
    """Entries outlive trashing and expiry, so each is checked against the item itself."""
    best = sorted(rows, key=lambda row: -row[0])
    keys = list(dict.fromkeys((kind, pk) for row in best for kind, pk in zip(KINDS, row[1:], strict=True) if pk))[:most]
    stands_for: dict[Key, Key] = {}
    for kind, model in KINDS.items():
        if ids := [pk for its_kind, pk in keys if its_kind == kind]:
            items = model.objects.visible_to(user).filter(pk__in=ids)
            pairs = items.values_list("pk", "thread" if model is Post else "id")
            stands_for |= {(kind, pk): (kind, whole) for pk, whole in pairs}
    first: dict[Key, Key] = {}
    for key in filter(stands_for.__contains__, keys):
        first.setdefault(stands_for[key], key)
    return list(first.values())


def results(keys: list[Key], query: str) -> list[Result]:
    items = {
        kind: with_sources(model).in_bulk([pk for its_kind, pk in keys if its_kind == kind])
        for kind, model in KINDS.items()
    }
    return [Result(kind, items[kind][pk], query) for kind, pk in keys if pk in items[kind]]
