"""Runs a hot queryset without building and compiling it each time, which costs more than the query does.

    @precompiled
    def page_at(user, slug):
        return Page.objects.visible_to(user).filter(slug=slug)

    page_at(request.user, "rules")  # A list of rows, fresh from the database.

The function is called once, with stand-ins for its arguments, and the SQL is kept. So it must depend on nothing but
its arguments, and only pass them to filters: no branching on their values, no `LIKE`, and `Now()` for the time.
An argument may be an integer, a string, a datetime, a model instance (only its key is known) or a list of those.
Anything else, such as None, a bool, a range or the anonymous user, is passed as it is, and gets SQL of its own.
"""

import itertools
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from django.core.exceptions import EmptyResultSet
from django.db import connections, router
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, Model, QuerySet
from django.db.models.query import ValuesListIterable
from django.utils.functional import LazyObject

Arguments = ParamSpec("Arguments")

VARIABLE = (int, str, datetime, Model)
MOMENT = re.compile(r"\d{4}-\d\d-\d\d \d\d:")
FIRST_STAND_IN = 1_987_654_321  # Fits any integer column but a small one, and is no constant that a query would hold.


def precompiled(build: Callable[Arguments, QuerySet]) -> Callable[Arguments, list]:
    statement_for = lru_cache(maxsize=128)(lambda shapes: Statement(build, shapes))

    @wraps(build)
    def run(*arguments: Any) -> list:
        plain = list(map(_plain, arguments))
        return statement_for(tuple(map(_shape, plain))).rows(plain)

    return run  # type: ignore[return-value]


def counted(build: Callable[..., QuerySet]) -> Callable[..., int]:
    """As `precompiled`, for the number of rows."""
    count = precompiled(lambda *arguments: build(*arguments).order_by().values_list(Func("pk", function="COUNT")))
    return wraps(build)(lambda *arguments: count(*arguments)[0][0])


def inserting(model: type[Model]) -> Callable[..., None]:
    """As `objects.create`, for a model with an automatic key, but it sends no signal and returns nothing."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]

    def insert(**values: Any) -> None:
        connection = connections[router.db_for_write(model)]
        table, *columns = map(connection.ops.quote_name, [model._meta.db_table, *(str(f.column) for f in fields)])
        row = [f.get_db_prep_save(values[f.name] if f.name in values else f.get_default(), connection) for f in fields]
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(row))})", row)

    return insert


def _plain(argument: Any) -> Any:
    """A list for `__in` is filled up to a power of two, so that few lengths need SQL of their own."""
    if isinstance(argument, LazyObject):  # Such as `request.user`.
        return argument._wrapped if isinstance(argument, Model) else argument
    if isinstance(argument, list):
        return argument + argument[-1:] * (2 ** (len(argument) - 1).bit_length() - len(argument))
    return argument


def _shape(argument: Any) -> tuple:
    if isinstance(argument, list):
        return (list, *map(_shape, argument))
    if isinstance(argument, bool) or (isinstance(argument, int) and abs(argument) >= 2**63):
        return ("just", argument)
    return ("any", argument.__class__) if isinstance(argument, VARIABLE) else ("just", argument)


def _stand_in(shape: Any, numbers: Iterator[int]) -> Any:
    if shape[0] is list:
        return [_stand_in(inner, numbers) for inner in shape[1:]]
    if shape[0] == "just":
        return shape[1]
    kind, number = shape[1], next(numbers)
    if issubclass(kind, Model):
        return kind(pk=kind._meta.pk.to_python(number))  # A UUID can be made from a number too.
    if issubclass(kind, datetime):
        return datetime(2100, 1, 1, tzinfo=UTC) + timedelta(seconds=number)
    return number if issubclass(kind, int) else str(number)


def _values(arguments: list, connection: BaseDatabaseWrapper) -> Iterator[Any]:
    """The variable arguments, as the database takes them."""
    for argument in arguments:
        if isinstance(argument, list):
            yield from _values(argument, connection)
        elif isinstance(argument, Model):
            yield argument._meta.pk.get_db_prep_value(argument.pk, connection)
        elif isinstance(argument, datetime):
            yield connection.ops.adapt_datetimefield_value(argument)
        elif _shape(argument)[0] == "any":
            yield argument


def _shallow_copy(original: Any) -> Any:
    """Unlike `copy.copy`, it does not pickle, which would evaluate a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin


class Statement:
    def __init__(self, build: Callable[..., QuerySet], shapes: tuple) -> None:
        numbers = itertools.count(FIRST_STAND_IN)
        stand_ins = [_stand_in(shape, numbers) for shape in shapes]
        self.queryset = (built := build(*stand_ins)).using(built.db)
        self.queryset._known_related_objects = {}  # type: ignore[attr-defined]  # They would be stand-ins.
        self.compiler = self.queryset.query.get_compiler(self.queryset.db)
        try:
            self.sql, self.params = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.params = "", ()
        self.converters = self.compiler.get_converters([column for column, *_ in self.compiler.select or ()])
        # A filter may have turned a stand-in into a number or a string; the real value is then turned the same way.
        places = {str(value): place for place, value in enumerate(_values(stand_ins, self.compiler.connection))}
        self.slots = [(index, places[str(param)]) for index, param in enumerate(self.params) if str(param) in places]
        if any(MOMENT.match(str(param)) and str(param) not in places for param in self.params):
            raise ValueError(f"{build.__name__} would keep the time of its first call. Use Now(), or an argument.")

    def rows(self, arguments: list) -> list:
        if not self.sql:
            return []
        connection, params = connections[self.compiler.using], list(self.params)
        values = list(_values(arguments, connection))
        for index, place in self.slots:
            kind = type(params[index])
            params[index] = kind(values[place]) if isinstance(params[index], int | str) else values[place]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = [row[: self.compiler.col_count] for row in cursor.fetchall()]
        if self.converters:
            rows = list(map(tuple, self.compiler.apply_converters(rows, self.converters)))
        return rows if not rows or self.queryset._iterable_class is ValuesListIterable else self._objects(rows)

    def _objects(self, rows: list[tuple]) -> list:
        """Django makes them in its usual way, from a compiler that has the rows already."""
        compiler, queryset = _shallow_copy(self.compiler), _shallow_copy(self.queryset)
        compiler.execute_sql = compiler.results_iter = lambda *args, **kwargs: rows
        queryset._query = _shallow_copy(queryset.query)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset._iterable_class(queryset))
