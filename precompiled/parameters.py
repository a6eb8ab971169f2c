"""What a precompiled function is given in place of its arguments, and what the database is given in the end."""

from datetime import datetime
from typing import Any, NamedTuple, NoReturn
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.functional import LazyObject

LARGEST_INTEGER = 2**63 - 1
FIELD_FOR_TYPE: dict[type, models.Field] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
    UUID: models.UUIDField(),
}


class MisuseError(TypeError):
    """A precompiled function did something whose result its kept SQL could not repeat."""


class Fixed(NamedTuple):
    """The shape of an argument that is passed as it is."""

    value: Any


class Variable(NamedTuple):
    """The shape of an argument whose value is left out of the SQL. Only a list has a `length`."""

    field: models.Field
    model: type[models.Model] | None = None
    length: int | None = None


Shape = Fixed | Variable


class Slot(NamedTuple):
    """Marks, among a statement's parameters, where an argument goes, or one `element` of a list."""

    argument: int
    element: int | None
    field: models.Field

    def filled(self, arguments: list, connection: BaseDatabaseWrapper) -> Any:
        value = arguments[self.argument]
        if self.element is not None:
            value = value[min(self.element, len(value) - 1)]  # The last element pads a list out.
        if isinstance(value, models.Model):
            value = value.pk
        return self.field.get_db_prep_value(value, connection)


class Placeholder(models.Expression):
    """The expression that a `Parameter` becomes inside a query."""

    def __init__(self, argument: int, shape: Variable) -> None:
        super().__init__(shape.field)
        self.argument, self.shape = argument, shape

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        if self.shape.length is None:
            return "%s", [Slot(self.argument, None, self.shape.field)]
        slots = [Slot(self.argument, element, self.shape.field) for element in range(self.shape.length)]
        if not slots:
            raise EmptyResultSet
        return f"({', '.join(['%s'] * len(slots))})", slots

    def get_group_by_cols(self) -> list:
        return []


class Parameter:
    """An argument whose value is not known yet. A filter accepts it, and anything else raises."""

    def __init__(self, argument: int, shape: Variable) -> None:
        self._argument, self._shape = argument, shape

    def resolve_expression(self, *args: Any, **kwargs: Any) -> Placeholder:
        return Placeholder(self._argument, self._shape)

    def __getattr__(self, name: str) -> Any:
        model = self._shape.model
        if model is None:
            raise AttributeError(f"A precompiled function cannot read `{name}` of an argument.")
        if name == "pk":
            return Parameter(self._argument, self._shape._replace(model=None))
        if name == "is_authenticated" and hasattr(model, name):
            return True  # The anonymous user is no model instance.
        if hasattr(model, name):  # An AttributeError would be lost in `getattr(user, name, False)`.
            raise MisuseError(f"A precompiled function knows only an instance's key. Pass `{name}` as an argument.")
        raise AttributeError(name)

    def _refuse(self, *args: Any) -> NoReturn:
        raise MisuseError("A precompiled function may pass an argument to a filter, but not look at its value.")

    __bool__ = __eq__ = __ne__ = __hash__ = __str__ = __repr__ = __format__ = _refuse


def unwrapped(argument: Any) -> Any:
    """Return the instance behind a lazy object such as `request.user`, and anything else as it is."""
    if isinstance(argument, LazyObject):
        argument.__class__  # noqa: B018  This evaluates it.
        return argument._wrapped
    return argument


def shape_of(argument: Any) -> Shape:
    """Return all that the SQL may depend on of an argument."""
    if isinstance(argument, list):
        return _shape_of_list(argument)
    if isinstance(argument, models.Model):
        if argument.pk is None:
            raise MisuseError("An instance must be saved before it is passed to a precompiled function.")
        return Variable(argument._meta.pk, type(argument))
    if _is_fixed(argument):
        return Fixed(argument)
    for kind, field in FIELD_FOR_TYPE.items():
        if isinstance(argument, kind):
            return Variable(field)
    raise MisuseError(f"A precompiled function cannot take a {type(argument).__name__}.")


def _is_fixed(argument: Any) -> bool:
    if argument is None or isinstance(argument, bool | range):
        return True
    if isinstance(argument, int):
        return abs(argument) > LARGEST_INTEGER  # Django knows that it matches nothing; the driver would raise.
    if isinstance(argument, tuple):
        return all(isinstance(element, str) for element in argument)
    return getattr(argument, "is_anonymous", False) is True


def _shape_of_list(elements: list) -> Variable:
    """The length is rounded up to a power of two, so that few lengths need SQL of their own."""
    if not elements:
        return Variable(FIELD_FOR_TYPE[int], length=0)
    shape, *others = set(map(shape_of, elements))
    if others or isinstance(shape, Fixed) or shape.length is not None:
        raise MisuseError("A list must hold integers, strings, datetimes or instances, all of one type.")
    return Variable(shape.field, length=2 ** (len(elements) - 1).bit_length())
