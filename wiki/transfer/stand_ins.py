"""Imported authors who are only names, and giving their work to the real people."""

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from wiki.accounts.access import require_admin
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.pages.models import Revision
from wiki.resources.models import Resource
from wiki.threads.models import Post, Thread
from wiki.transfer.models import ImportedAccount

BATCH = 500
GROUP_OF = {Revision: "page__group", Resource: "page__group", Thread: "group", Post: "thread__group"}


def stand_ins() -> QuerySet:
    """Select the accounts that an import made, and that nobody can or ever did sign in to."""
    imported = get_user_model()._default_manager.filter(pk__in=ImportedAccount.objects.values("user"))
    return imported.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, last_login=None)


def give_authorship(admin: User, stand_in: User, person: User) -> bool:
    """Make `person` the author of the stand-in's work, and return whether that was all of it.

    Authors can download what they wrote, so work in a group that the person cannot read stays with the stand-in.
    """
    require_admin(admin)
    if not stand_ins().filter(pk=stand_in.pk).exists() or person == stand_in:
        raise ValidationError(_("Only the work of an imported account that nobody uses can be given to someone else."))
    readable, is_all = Group.objects.visible_to(person), True
    for model, group in GROUP_OF.items():
        rows = model._base_manager.filter(author=stand_in)
        while batch := list(rows.filter(**{f"{group}__in": readable}).values_list("pk", flat=True)[:BATCH]):
            rows.filter(pk__in=batch).update(author=person)
        is_all = is_all and not rows.exists()
    return is_all
