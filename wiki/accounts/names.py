"""Finding people by the names that others type. SQLite's own `iexact` and `icontains` know only ASCII."""

import re
from collections.abc import Collection

from django.contrib.auth import get_user_model

from wiki.types import User


def people_named(names: Collection[str]) -> list[User]:
    """Case counts only where it tells two people apart."""
    model = get_user_model()
    people, field = model._default_manager, model.USERNAME_FIELD
    found = list(people.filter(**{f"{field}__in": names}))
    if others := set(names) - {person.get_username() for person in found}:
        found += people.filter(**{f"{field}__iregex": f"^({'|'.join(map(re.escape, others))})$"})
    return found


def person_named(name: str) -> User | None:
    """The name may be written as a mention."""
    name = get_user_model().normalize_username(name)
    found = people_named([name]) or people_named([name.removeprefix("@")])
    return found[0] if len(found) == 1 else None
