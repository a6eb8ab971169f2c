"""Compares every precompiled call that a test makes with what the plain queryset gives."""

from django.db.models import Model

from precompiled import Query

TRIES = 3  # Another thread may write, or a post may expire, between the two queries.

precompiled_rows = Query.rows


def compared_rows(query, *arguments):
    for _ in range(TRIES):
        rows, queryset = precompiled_rows(query, *arguments), query.build(*arguments)
        fast, plain = list(map(facts, rows)), list(map(facts, queryset))
        if not queryset.ordered:
            fast, plain = sorted(fast, key=repr), sorted(plain, key=repr)
        if fast == plain:
            return rows
    raise AssertionError(f"{query.build.__qualname__}{arguments} gave {fast}, but the queryset gives {plain}")


def facts(row):
    """All that is loaded of a row, and of the rows that were loaded with it."""
    if not isinstance(row, Model):
        return row
    related = {name: other and columns(other) for name, other in row._state.fields_cache.items()}
    return columns(row) | related


def columns(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}
