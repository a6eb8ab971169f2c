"""Usernames, and finding people by what others type. SQLite's own `iexact` and `icontains` know only ASCII."""

import re
from collections.abc import Collection

import regex
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wiki.core.types import User

# Unlike `\w`, this takes in vowel signs and tone marks, and nothing invisible but the joiner that Sinhala and other
# scripts put after a virama.
LETTER = r"(?:(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}\p{Mn}\p{Mc}_]|(?<=\p{ccc=Virama})[\u200c\u200d])"
USERNAME = regex.compile(rf"(?!\p{{M}})(?:{LETTER}|[@.+-])+")


def validate_username(name: str) -> None:
    if not USERNAME.fullmatch(name):
        raise ValidationError(_("A username may have only letters, digits and @ . + - _"))
    if not any(map(str.isalnum, name)):  # Such as "..", which no address can hold.
        raise ValidationError(_("A username needs a letter or a digit."))


def people_named(names: Collection[str]) -> list[User]:
    """Case counts only where it tells two people apart."""
    model = get_user_model()
    people, field = model._default_manager, model.USERNAME_FIELD
    names = [model.normalize_username(name) for name in names]
    found = list(people.filter(**{f"{field}__in": names}))
    if others := set(names) - {person.get_username() for person in found}:
        found += people.filter(**{f"{field}__iregex": f"^({'|'.join(map(re.escape, others))})$"})
    return found


def person_named(name: str) -> User | None:
    """The name may be written as a mention."""
    found = people_named([name]) or people_named([name.removeprefix("@")])
    return found[0] if len(found) == 1 else None
