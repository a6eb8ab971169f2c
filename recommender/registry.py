"""How a project says what may be recommended, and to whom. Each app's `recommendations` module is imported at start."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from typing import Any, ClassVar

from django.db.models import Model, Q, QuerySet
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext as _

from recommender.models import Change


class Kind:
    """One recommendable model. A field is anything that `items().values_list()` takes."""

    model: ClassVar[type[Model]]
    name: ClassVar[str] = ""  # By default the model's, in lower case.
    text_fields: ClassVar[Sequence[str]]  # The first is the title.
    created_field = ""
    author_field = ""
    folder_field = ""
    # "library" if items last, "forum" if they age within days, "scopes" if they are the scopes of the other kinds.
    pace = "library"
    template = "recommender/pick.html"
    list_template = "recommender/picks.html"

    # Without a scope field, everything is public. With one, nothing is until the methods below say so.
    scope_field = ""
    member_fields = ("user", "scope")  # In the rows of `memberships` and `bans`.

    @property
    def is_scope(self) -> bool:
        return self.pace == "scopes"

    def items(self) -> QuerySet:
        return self.model._default_manager.all()

    def worth_offering(self, items: QuerySet) -> QuerySet:
        """Those of the items that may be recommended. The rest still show in a member's history."""
        return items

    def url(self, item: Any) -> str:
        return item.get_absolute_url()

    def public_scopes(self) -> QuerySet | None:
        """The scopes that anyone may read."""
        return None

    def memberships(self) -> QuerySet | None:
        """Rows that each let a user read a scope."""
        return None

    def bans(self) -> QuerySet | None:
        """Rows that each keep a user out of a public scope."""
        return None

    def visible_to(self, user: Any) -> QuerySet:
        """What the user may see right now. Every pick and every reason is checked against it when shown."""
        if not self.scope_field:
            return self.items()
        scopes = self.public_scopes()
        public = Q((f"{self.scope_field}__in", [] if scopes is None else scopes.values("pk")))
        return self.items().filter(self.among(self.memberships(), user) | (public & ~self.among(self.bans(), user)))

    def fetch(self, user: Any, ids: list[str]) -> Any:
        """Those of the items that the user may see. Scopes also say whether the user has `already_joined`."""
        rows = self.visible_to(user).filter(pk__in=ids)
        return rows.annotate(already_joined=self.among(self.memberships(), user)) if self.is_scope else rows

    def among(self, rows: QuerySet | None, user: Any) -> Q:
        """Items in the scopes that the user has such rows for."""
        if rows is None or not user.is_authenticated:
            return Q(pk__in=[])
        user_field, scope_field = self.member_fields
        return Q((f"{self.scope_field}__in", rows.filter(**{user_field: user}).values(scope_field)))

    def scope_of(self, item: Model) -> Any:
        *path, field = self.scope_field.split("__")
        return reduce(getattr, path, item).serializable_value(field) if field else ""

    def scope_name(self, item: Any) -> str:
        """Name the item's scope, for reasons such as "Active now in Film Club". By default they name no place."""
        return ""

    def because(self, viewed: Any) -> str:
        return _("Because you viewed “%(item)s”") % {"item": viewed}

    def by_same_author(self, viewed: Any) -> str:
        return _("By the author of “%(item)s”") % {"item": viewed}

    def ties(self, pks: Collection[Any] | None) -> Iterable[tuple[Any, str]]:
        """Yield pairs of an item's key and any name, for these items or all. Items that share a name go together."""
        return ()

    def progress(self, users: Collection[str]) -> Iterable[tuple[Any, Any, float]]:
        """Yield a user's key, an item's key, and the share of it that they watched or read, wherever that is known."""
        return ()

    def shortlist(self, user: str) -> Sequence[Any]:
        """The keys of the items to rank in that user's list with the scope `SHORTLIST`."""
        return ()

    def note_change(self, pk: Any) -> None:
        """Saves and deletions are noticed. Call this when an item changes, comes or goes in any other way."""
        self.note_changes([pk])

    def note_changes(self, pks: Iterable[Any]) -> None:
        Change.objects.bulk_create(Change(kind=self.name, key=str(pk)) for pk in pks)

    def _saved(self, instance: Model, **kwargs: Any) -> None:
        self.note_change(instance.pk)

    def _deleted(self, instance: Model, origin: Model | QuerySet | None, **kwargs: Any) -> None:
        """What goes with its scope or another owner, perhaps by the thousand, waits for the next rebuild."""
        if isinstance(origin, self.model) or (isinstance(origin, QuerySet) and origin.model is self.model):
            self.note_change(instance.pk)


kinds: dict[str, Kind] = {}


def register(kind_class: type[Kind]) -> type[Kind]:
    kind_class.name = kind_class.name or kind_class.model.__name__.lower()
    kind = kinds[kind_class.name] = kind_class()
    post_save.connect(kind._saved, kind.model, dispatch_uid=f"recommender.{kind.name}")
    post_delete.connect(kind._deleted, kind.model, dispatch_uid=f"recommender.{kind.name}")
    return kind_class


def kind_of(item: Model) -> Kind:
    for kind in kinds.values():
        if isinstance(item, kind.model):
            return kind
    raise LookupError(f"{type(item).__name__} is not registered with recommender.registry.register.")
