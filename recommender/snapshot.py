"""The database as arrays, for the engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.contrib.auth import get_user_model
from scipy import sparse

from recommender.engine.ranking import Audience
from recommender.models import Impression
from recommender.registry import Document, Kind

Index = dict[str, int]


def index(keys: Iterable[Any]) -> Index:
    return {key: number for number, key in enumerate(dict.fromkeys(map(str, keys)))}


def incidence(pairs: Iterable[tuple[Any, Any]], rows: Index, columns: Index) -> sparse.csr_array:
    known = {(rows.get(str(row), -1), columns.get(str(column), -1)) for row, column in pairs}
    cells = np.array([cell for cell in known if min(cell) >= 0], int).reshape(-1, 2)
    return sparse.csr_array((np.ones(len(cells), np.float32), cells.T), shape=(len(rows), len(columns)))


def load_users() -> Index:
    return index(get_user_model()._default_manager.order_by("pk").values_list("pk", flat=True))


@dataclass
class Snapshot:
    documents: list[Document]
    scopes: list[str]
    scope: np.ndarray
    seen: sparse.csr_array
    audience: Audience


def load(kind: Kind, users: Index) -> Snapshot:
    documents = list(kind.documents())
    scopes = index(document.scope for document in documents)
    public = index(kind.scopes.public())
    audience = Audience(
        public=np.array([scope in public for scope in scopes], bool),
        members=incidence(kind.scopes.members(), users, scopes),
        barred=incidence(kind.scopes.barred(), users, scopes),
    )
    views = Impression.objects.filter(item_type=kind.name).values_list("user", "item_id").iterator()
    seen = audience.members if kind.is_scope else incidence(views, users, index(d.pk for d in documents))
    return Snapshot(documents, list(scopes), np.array([scopes[str(d.scope)] for d in documents], int), seen, audience)
