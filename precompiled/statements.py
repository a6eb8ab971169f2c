"""A queryset's SQL, compiled once, and the rows that it gives for other arguments."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

from django.core.exceptions import EmptyResultSet
from django.db import connection, connections
from django.db.models import QuerySet
from django.db.models.query import ValuesListIterable

from precompiled.parameters import Fixed, MisuseError, Parameter, Shape, Slot

DATE = re.compile(r"\d{4}-\d\d-\d\d")  # How a date or a datetime begins, as text.


class Statement:
    def __init__(self, build: Callable[..., QuerySet], shapes: tuple[Shape, ...]) -> None:
        arguments = [s.value if isinstance(s, Fixed) else Parameter(place, s) for place, s in enumerate(shapes)]
        with connection.execute_wrapper(_refuse_query):
            queryset = build(*arguments)
        if queryset._prefetch_related_lookups or queryset.query.select_for_update:  # type: ignore[attr-defined]
            raise MisuseError("A precompiled queryset can neither prefetch nor lock rows.")
        self.queryset = queryset.using(queryset.db)
        self.compiler = self.queryset.query.get_compiler(self.queryset.db)
        try:
            self.sql, self.params = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.params = "", ()
        if any(DATE.match(str(param)) for param in self.params):
            raise MisuseError("A precompiled function would keep the time of its first call. Use Now() instead.")
        self.converters = self.compiler.get_converters([column for column, *_ in self.compiler.select or ()])

    def rows(self, arguments: list) -> list:
        if not self.sql:
            return []
        database = connections[self.compiler.using]
        params = [param.filled(arguments, database) if isinstance(param, Slot) else param for param in self.params]
        with database.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = [row[: self.compiler.col_count] for row in cursor.fetchall()]
        if self.converters:
            rows = list(map(tuple, self.compiler.apply_converters(rows, self.converters)))
        if not rows or self.queryset._iterable_class is ValuesListIterable:
            return rows
        return self._objects(rows)

    def _objects(self, rows: list[tuple]) -> list:
        """Django makes the objects in its usual way, from a compiler that has the rows already."""
        compiler, queryset = _shallow_copy(self.compiler), _shallow_copy(self.queryset)
        compiler.execute_sql = compiler.results_iter = lambda *args, **kwargs: rows
        queryset._query = _shallow_copy(queryset.query)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset._iterable_class(queryset))


def _refuse_query(*args: Any) -> NoReturn:
    raise MisuseError("A precompiled function cannot run a query, as its result would be kept. Use a subquery.")


def _shallow_copy(original: Any) -> Any:
    """Unlike `copy.copy`, this does not pickle, which would evaluate a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
