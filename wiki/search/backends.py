"""The two databases' ways to match and rank. Terms hold only letters and digits, so they are safe in both syntaxes."""

from django.db import connection
from django.db.models import BooleanField, F, FloatField, QuerySet
from django.db.models.expressions import RawSQL


def matching(entries: QuerySet, phrases: list[list[str]], *, titles: bool = False, prefix: str = "") -> QuerySet:
    """Entries with every phrase and a word that starts with `prefix`, newest first, each with a `score`."""
    match = _postgresql if connection.vendor == "postgresql" else _sqlite
    return match(entries, phrases, titles, prefix)


def _sqlite(entries: QuerySet, phrases: list[list[str]], titles: bool, prefix: str) -> QuerySet:
    query = " ".join([f'"{" ".join(terms)}"' for terms in phrases] + [f'"{prefix}"*'] * bool(prefix))
    entries = entries.filter(full_text__query=f"title:({query})" if titles else query)
    return entries.annotate(score=-F("full_text__rank")).order_by("-full_text__pk")


def _postgresql(entries: QuerySet, phrases: list[list[str]], titles: bool, prefix: str) -> QuerySet:
    weight = ":A" if titles else ""
    parts = [" <-> ".join(f"'{term}'{weight}" for term in terms) for terms in phrases]
    query = " & ".join(parts + [f"'{prefix}':*{weight[1:]}"] * bool(prefix))
    found = RawSQL("vector @@ to_tsquery('simple', %s)", [query], BooleanField())
    score = RawSQL("ts_rank(vector, to_tsquery('simple', %s), 1)", [query], FloatField())
    return entries.filter(found).annotate(score=score).order_by("-pk")
