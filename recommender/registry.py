"""How a project says what may be recommended, and to whom."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet


class Document(NamedTuple):
    pk: Any
    title: str
    text: str = ""
    scope: Any = ""
    created: datetime | None = None
    author: Any = None


class Scopes:
    """Who reads what, in bulk. Every item is in one scope; by default there is one, and it is public."""

    def public(self) -> Iterable[Any]:
        return [""]

    def members(self) -> Iterable[tuple[Any, Any]]:
        """Pairs of user pk and scope. Members read their scopes, public or not."""
        return []

    def barred(self) -> Iterable[tuple[Any, Any]]:
        """Pairs of user pk and a scope that they may not read, although it is public."""
        return []


class Kind:
    """One recommendable model. `name` is what `item_impression.item_type` holds."""

    name: str
    model: type[Model]
    scopes = Scopes()
    scope_field = ""
    template = "recommender/pick.html"
    # True where the items are the scopes themselves, such as groups. They are known by what is in them.
    is_scope = False

    def documents(self) -> Iterable[Document]:
        raise NotImplementedError

    def offered_to(self, user: Any) -> QuerySet:
        """What may be shown to the user right now. Every list is checked against it when shown."""
        return self.model._default_manager.all()


kinds: dict[str, Kind] = {}


def register(kind: type[Kind]) -> type[Kind]:
    kinds[kind.name] = kind()
    return kind


def kind_of(item: Model) -> Kind:
    return {kind.model: kind for kind in kinds.values()}[type(item)]
