"""Deleting an account: it is closed at once, and then its rows go in batches. Other people's words always stay."""

from functools import partial
from itertools import chain

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from jobrunner.runs import Progress, enqueue
from wiki import signals
from wiki.accounts.access import is_admin
from wiki.core.batches import Work, delete_in_batches, finishes_in_request, in_batches, update_in_batches
from wiki.core.types import User
from wiki.groups import deletion
from wiki.groups.locks import lock_group
from wiki.groups.models import Group
from wiki.home.models import Departure
from wiki.home.purging import delete_purged
from wiki.pages import diagrams, presence, staging
from wiki.pages.models import Revision
from wiki.resources.models import Resource
from wiki.threads.actions import erase_each, withdraw_votes
from wiki.threads.models import Post, Thread


def delete_account(user: User, *, erase_posts: bool) -> None:
    """Page edits and uploads belong to their groups, and stay without a name."""
    with transaction.atomic():
        _require_another_admin(user)
        owned = [lock_group(pk) for pk in Group.objects.filter(owner=user).order_by("pk").values_list("pk", flat=True)]
        for group in owned:
            if group.memberships.active().exclude(user=user).exists():
                raise ValidationError(_("Hand over or delete your group “%(group)s” first.") % {"group": group})
        signals.account_deleting.send(type(user), user=user, erase_posts=erase_posts)
        closed = [group for group in owned if not _holds_work_of_others(group, user)]
        for group in closed:
            deletion.close(group)
        user.is_active = False
        user.set_unusable_password()
        user.save()
        departure = Departure.objects.get_or_create(user=user, defaults={"erase_posts": erase_posts})[0]
    if not finishes_in_request(chain(*map(deletion.purge, closed), _see_off(departure))):
        enqueue("deletions")


def _require_another_admin(user: User) -> None:
    admins = get_user_model()._default_manager.filter(is_superuser=True, is_active=True).order_by("pk")
    if is_admin(user) and len(admins.select_for_update(no_key=True)) == 1:
        raise ValidationError(_("You are the only admin. Make somebody else one first."))


def _holds_work_of_others(group: Group, user: User) -> bool:
    """Work with no author counts only in a public group: in a private one, nobody is left to read or claim it."""
    work: list[QuerySet] = [
        Post.objects.filter(thread__group=group, deleted=False),
        Revision.objects.filter(page__group=group),
        Resource.with_trash.filter(page__group=group),
    ]
    if not group.is_public:
        work = [rows.exclude(author=None) for rows in work]
    return any(rows.exclude(author=user).exists() for rows in work)


def _see_off(departure: Departure) -> Work:
    user = departure.user
    yield from in_batches(Post.objects.filter(votes__user=user), partial(withdraw_votes, user))
    if departure.erase_posts:
        yield from update_in_batches(Thread.objects.filter(author=user, page=None), title=_("Deleted thread"))
        yield from in_batches(Post.objects.filter(author=user), erase_each)
    staging.discard_all(user)
    yield from delete_in_batches(get_user_model()._default_manager.filter(pk=user.pk))


def run(progress: Progress) -> None:
    """Finish the deletions of groups, accounts and trash that were too long for a request, or were cut short."""
    staging.remove_abandoned()
    presence.forget_absent()
    diagrams.remove_old()
    groups = map(deletion.purge, Group.objects.exclude(deleted=None))
    accounts = map(_see_off, Departure.objects.select_related("user"))
    for _batch in chain(*groups, *accounts, delete_purged()):
        progress.counts["batches"] += 1
