"""Runs a hot queryset without building and compiling it each time, which costs more than the query does.

    @precompiled
    def page_at(user, slug):
        return Page.objects.visible_to(user).filter(slug=slug)

    page_at(request.user, "rules")  # A list of rows, fresh from the database.

The function is called once, with a `Parameter` for each integer, string, datetime, model instance or list of those,
and the SQL is kept. It may pass such an argument, or an instance's `pk`, to a filter, and ask whether a user
`is_authenticated`. Any other use raises `MisuseError`, as do running a query and reading the clock: use `Now()`.

None, a bool, a range, a tuple of strings and the anonymous user are passed as they are, and each value gets SQL of its
own. So a function may branch on those.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec

import django
from django.db import connections, router
from django.db.models import Func, Model, QuerySet

from precompiled.parameters import MisuseError, shape_of, unwrapped
from precompiled.statements import Statement

__all__ = ["MisuseError", "counted", "inserting", "precompiled"]

Arguments = ParamSpec("Arguments")

# `Statement` relies on Django's internals, so any release that CI has not run gets the plain ORM.
TESTED_RELEASES = {(5, 2), (6, 1)}
STATEMENTS_KEPT = 128  # For each function.


class Query:
    """A function that builds a queryset, with the statement for each shape of its arguments."""

    def __init__(self, build: Callable[..., QuerySet]) -> None:
        self.build = build
        self._statement_for = lru_cache(maxsize=STATEMENTS_KEPT)(lambda shapes: Statement(build, shapes))

    def rows(self, *arguments: Any) -> list:
        if django.VERSION[:2] not in TESTED_RELEASES:
            return list(self.build(*arguments))
        values = [unwrapped(argument) for argument in arguments]
        return self._statement_for(tuple(map(shape_of, values))).rows(values)


def precompiled(build: Callable[Arguments, QuerySet]) -> Callable[Arguments, list]:
    query = Query(build)

    @wraps(build)
    def run(*arguments: Any) -> list:
        return query.rows(*arguments)

    return run  # type: ignore[return-value]


def counted(build: Callable[..., QuerySet]) -> Callable[..., int]:
    """As `precompiled`, for the number of rows."""

    @precompiled
    def counts(*arguments: Any) -> QuerySet:
        queryset = build(*arguments)
        if queryset.query.distinct or queryset.query.group_by:
            raise MisuseError("A distinct or grouped queryset cannot be counted. Count the rows of a subquery.")
        return queryset.order_by().values_list(Func("pk", function="COUNT"), flat=True)

    @wraps(build)
    def run(*arguments: Any) -> int:
        return sum(counts(*arguments))  # An impossible filter gives no row at all.

    return run


def inserting(model: type[Model]) -> Callable[..., None]:
    """As `objects.create`, for a model with an automatic key, but it sends no signal and returns nothing."""
    fields = {field.name: field for field in model._meta.concrete_fields if not field.primary_key}

    def insert(**values: Any) -> None:
        if unknown := values.keys() - fields.keys():
            raise MisuseError(f"{model.__name__} has no field named {min(unknown)!r}.")
        connection = connections[router.db_for_write(model)]
        table = connection.ops.quote_name(model._meta.db_table)
        columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields.values())
        row = [
            field.get_db_prep_save(values[name] if name in values else field.get_default(), connection)
            for name, field in fields.items()
        ]
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(row))})", row)

    return insert
