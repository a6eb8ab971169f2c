"""Accounts. An import only ever makes new ones: a name that is taken gets a number."""

import itertools
import unicodedata

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from wiki import signals
from wiki.accounts.profiles import Profile
from wiki.core.types import User
from wiki.transfer import records
from wiki.transfer.loading.target import digest
from wiki.transfer.models import ImportedAccount
from wiki.transfer.ownership import first_admin
from wiki.transfer.report import Report

STAND_IN_ENDING = "-imported"


def key_of(user: User) -> str:
    """Names an account in an export. Only the site that it came from can tell that it is one of its own."""
    return salted_hmac("wiki.transfer.person", f"{user.pk} {user.get_username()}", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def load(site: records.Site, report: Report) -> dict[str, User]:
    """The account of each person who has one here, by key."""
    users = list(get_user_model()._default_manager.all())
    known: dict[str, User | None] = {key_of(user): user for user in users}
    known |= {made.digest: made.user for made in ImportedAccount.objects.select_related("user")}
    registrar, accounts = Registrar(users, report), {}
    for person in site.people:
        identity = digest(site.source, person.key)
        if person.key not in known and identity not in known:
            known[identity] = ImportedAccount.objects.create(digest=identity, user=registrar.create(person)).user
        if user := known.get(person.key) or known.get(identity):
            accounts[person.key] = user
            if person.credits > 0 and not signals.balance_imported.send(
                type(user), user=user, credits=person.credits, key=identity
            ):
                report.note(person.username, f"a balance of {person.credits}, as this site has no credits")
    return accounts


class Registrar:
    def __init__(self, users: list[User], report: Report) -> None:
        self.model, self.report = get_user_model(), report
        self.email_field = self.model.get_email_field_name()
        self.columns = {field.name: field for field in self.model._meta.fields}
        self.names = {_folded(user.get_username()) for user in users}
        self.emails = {_folded(getattr(user, self.email_field, "") or "") for user in users}
        self.has_admin = first_admin() is not None

    def create(self, person: records.Person) -> User:
        email = self._free_email(person)
        signs_in_by_email = self.email_field == self.model.USERNAME_FIELD
        wanted = person.username or "member"
        if person.stand_in:  # The real person may want their name.
            wanted += STAND_IN_ENDING
        name = self._free_name(email if signs_in_by_email and email else wanted)
        admin = person.admin and person.active and bool(person.password) and not self.has_admin
        if person.admin and not admin:
            self.report.note(name, "is not an admin here")
        values = {
            "first_name": person.first_name,
            "last_name": person.last_name,
            "date_joined": person.joined,
            "is_active": person.active,
            "is_superuser": admin,
            "password": person.password or make_password(None),
            self.email_field: email,
            self.model.USERNAME_FIELD: name,
        }
        user = self.model(**{key: value for key, value in values.items() if key in self.columns and value is not None})
        user.save()
        if person.display_name:
            Profile.objects.create(user=user, name=person.display_name)
        self.report.add("account")
        return user

    def _free_name(self, wanted: str) -> str:
        wanted = self.model.normalize_username(wanted)[:100]
        names = itertools.chain([wanted], (f"{wanted}-{number}" for number in itertools.count(2)))
        name = next(name for name in names if _folded(name) not in self.names)
        self.names.add(_folded(name))
        if name != wanted:
            self.report.note(wanted, f"the name is taken, so the account is {name}")
        return name

    def _free_email(self, person: records.Person) -> str:
        if person.email and _folded(person.email) in self.emails:
            self.report.note(person.username, f"another account has the address {person.email}")
            return ""
        self.emails.add(_folded(person.email))
        return person.email.lower()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
