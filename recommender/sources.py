"""The database as the engine's records."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import cache
from typing import Any

from django.db.models import Count, F, FloatField, Func, QuerySet, Value
from django.utils import timezone

from recommender.engine.records import Access, Document, Event
from recommender.lists import batched
from recommender.models import VISIT, Impression, Showing
from recommender.registry import Kind

ROWS_AT_ONCE = 2000
SHOWINGS_COUNT_FOR = timedelta(days=30)
FREE_SHOWINGS = 2
LEAST_PROGRESS = 1e-6  # To the engine, zero means unknown.


class Seconds(Func):
    """A date as Unix seconds, worked out by the database: millions of `datetime`s would cost more than the rest."""

    template = "CAST(EXTRACT(EPOCH FROM %(expressions)s) AS double precision)"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="ROUND((JULIANDAY(%(expressions)s) - 2440587.5) * 86400, 3)")

    def as_mysql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="UNIX_TIMESTAMP(%(expressions)s) + 0e0")

    def get_db_converters(self, connection: Any) -> list:
        return []  # It is a float already, and Django would otherwise copy every row to make it one.


def _key(value: Any) -> str:
    return "" if value is None else str(value)


def on_offer(kind: Kind) -> QuerySet:
    return kind.worth_offering(kind.items())


def documents(kind: Kind, pks: Collection[str] | None = None) -> Iterator[Document]:
    items = on_offer(kind) if pks is None else on_offer(kind).filter(pk__in=pks)
    created = Seconds(kind.created_field) if kind.created_field else Value(None, FloatField())
    facts = (F(name) if name else Value("") for name in (kind.scope_field, kind.author_field, kind.folder_field))
    rows = items.order_by("pk").values_list("pk", created, *facts, *kind.text_fields)
    ties: dict[Any, list[str]] = defaultdict(list)
    for pk, name in kind.ties(pks):
        ties[pk].append(name)
    for pk, seconds, scope, author, folder, title, *texts in rows.iterator(ROWS_AT_ONCE):
        text = "\n".join(map(_key, texts))
        yield Document(str(pk), _key(title), text, _key(scope), seconds, _key(author), _key(folder), ties.get(pk, ()))


def sample_texts(kind: Kind, most: int) -> Iterator[str]:
    """Yield the texts of up to `most` items, spread evenly from the oldest to the newest."""
    pks = list(on_offer(kind).order_by("pk").values_list("pk", flat=True))
    for batch in batched(pks[:: 1 + len(pks) // most]):
        for texts in kind.items().filter(pk__in=batch).order_by("pk").values_list(*kind.text_fields):
            yield "\n".join(map(_key, texts))


def progress(kind: Kind, users: Collection[str]) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for user, item, share in kind.progress(users):
        found[str(user)][str(item)] = max(share, LEAST_PROGRESS)
    return found


def events(kind: Kind, impressions: QuerySet) -> Iterator[Event]:
    rows = (
        impressions.filter(item_type=kind.name).order_by("pk").values_list("user", "item_id", Seconds("date"), "action")
    )
    return (Event(_key(user), item, at, action) for user, item, at, action in rows.iterator(ROWS_AT_ONCE))


def access(kind: Kind, users: Collection[str] | None = None) -> Access:
    """Read who may see which scopes, for everyone or only for `users`."""

    def pairs(rows: QuerySet | None) -> list[tuple[str, str]]:
        if rows is None:
            return []
        rows = rows if users is None else rows.filter(**{f"{kind.member_fields[0]}__in": users})
        key = cache(str)  # One copy of each, however many pairs it is in.
        return [(key(user), key(scope)) for user, scope in rows.values_list(*kind.member_fields).iterator()]

    if not kind.scope_field:
        return Access(public=[""])
    scopes = kind.public_scopes()
    public = [] if scopes is None else [str(pk) for pk in scopes.values_list("pk", flat=True)]
    return Access(public, pairs(kind.memberships()), pairs(kind.bans()))


def penalties(kind: Kind, users: Collection[Any]) -> dict[str, dict[str, float]]:
    """A dismissed item is out, and one that was shown at several earlier visits loses more with each.

    An item that was dismissed during this visit keeps its place, unshown, so that Undo brings it straight back.
    """
    found: dict[str, dict[str, float]] = defaultdict(dict)
    now = timezone.now()
    earlier = Showing.objects.filter(
        item_type=kind.name, user__in=users, date__range=(now - SHOWINGS_COUNT_FOR, now - VISIT)
    )
    for user, item, times in earlier.values_list("user", "item_id").annotate(n=Count("pk")).filter(n__gt=FREE_SHOWINGS):
        found[str(user)][item] = (times - FREE_SHOWINGS) ** 2 / 2
    # Given the kind as well, SQLite would pass over the index of dismissals, and read these users' every view.
    dismissals = Impression.objects.dismissals().filter(user__in=users).exclude(date__gt=now - VISIT)
    for user, name, item in dismissals.values_list("user", "item_type", "item_id"):
        if name == kind.name:
            found[str(user)][item] = float("inf")
    return found
