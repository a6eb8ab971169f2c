from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver

from jobrunner.runs import enqueue
from precompiled import precompiled
from wiki import signals
from wiki.accounts.names import people_named
from wiki.core import conf
from wiki.core.types import Reader, User
from wiki.groups.models import Group, Membership
from wiki.notifications.models import Notification, Watch, place_of
from wiki.pages.models import Page
from wiki.threads.mentions import names_in
from wiki.threads.models import Post, Thread

Verb = Notification.Verb


@transaction.atomic
def watch(user: User, item: Group | Thread | Page, *, on: bool) -> None:
    Watch.objects.of(item).filter(user=user).delete()
    if on:
        Watch.objects.create(user=user, **place_of(item))


def _notify(people: Iterable[Any], verb: str, actor: User, group: Group, **subject: Any) -> None:
    """Who may read it is decided when it is shown or mailed, not here."""
    rows = [
        Notification(user_id=person, verb=verb, actor=actor, group=group, to_mail=conf.sends_mail(), **subject)
        for person in set(people) - {actor.pk, None}
    ]
    if Notification.objects.bulk_create(rows, 500) and conf.sends_mail():
        enqueue("mail")


def _watchers(*items: Group | Thread | Page | None) -> set[Any]:
    return {user for item in items if item for user in Watch.objects.of(item).values_list("user", flat=True)}


def _mentioned(post: Post) -> set[Any]:
    return {person.pk for person in people_named(names_in(post.html))}


def _moderators(group: Group) -> Iterable[Any]:
    return group.memberships.active().filter(Q(moderator=True) | Q(user=group.owner_id)).values_list("user", flat=True)


@receiver(signals.posted, dispatch_uid="wiki.notify_post")
def post_added(post: Post, **kwargs: Any) -> None:
    assert post.author
    thread = post.thread
    mentioned = _mentioned(post)
    watchers = _watchers(thread if post.number else thread.group, thread.page)
    _notify(mentioned, Verb.MENTIONED, post.author, thread.group, post=post)
    _notify(watchers - mentioned, Verb.REPLIED if post.number else Verb.STARTED, post.author, thread.group, post=post)
    if post.number == 0:
        watch(post.author, thread, on=True)


@receiver(signals.post_edited, dispatch_uid="wiki.notify_mentions")
def post_edited(post: Post, user: User, **kwargs: Any) -> None:
    told = Notification.objects.filter(post=post, verb=Verb.MENTIONED).values_list("user", flat=True)
    if post.author_id == user.pk:
        _notify(_mentioned(post) - set(told), Verb.MENTIONED, user, post.thread.group, post=post)


@receiver(signals.thread_read, dispatch_uid="wiki.clear_post_notifications")
def thread_read(user: User, thread: Thread, number: int, **kwargs: Any) -> None:
    _mark_seen(_unseen_posts(user, thread, number))


@receiver(signals.interacted, sender=Page, dispatch_uid="wiki.clear_page_notifications")
def page_read(user: Reader, item: Page, **kwargs: Any) -> None:
    if user.is_authenticated:
        _mark_seen(_unseen_edits(user, item))


@precompiled
def _unseen_posts(user: User, thread: Thread, number: int) -> QuerySet:
    unseen = Notification.objects.filter(user=user, unread=True, post__thread=thread, post__number__lte=number)
    return unseen.exclude(verb=Verb.REPORTED).values_list("pk", flat=True)


@precompiled
def _unseen_edits(user: Reader, page: Page) -> QuerySet:
    return Notification.objects.filter(user=user.pk, unread=True, page=page).values_list("pk", flat=True)


def _mark_seen(pks: list[int]) -> None:
    if pks:
        Notification.objects.filter(pk__in=pks).update(unread=False)


@receiver(signals.page_edited, dispatch_uid="wiki.notify_edit")
def page_edited(page: Page, user: User, **kwargs: Any) -> None:
    told = Notification.objects.filter(page=page, unread=True).values_list("user", flat=True)
    _notify(_watchers(page, page.group) - set(told), Verb.EDITED, user, page.group, page=page)


@receiver(signals.reported, dispatch_uid="wiki.notify_report")
def post_reported(post: Post, user: User, **kwargs: Any) -> None:
    _notify(_moderators(post.thread.group), Verb.REPORTED, user, post.thread.group, post=post)


@receiver(signals.membership_changed, dispatch_uid="wiki.notify_membership")
def membership_changed(group: Group, person: User, actor: User, status: str, **kwargs: Any) -> None:
    if status != Membership.Status.REQUESTED:
        _notify([person.pk], status, actor, group)
    elif not Notification.objects.filter(group=group, actor=person, verb=Verb.REQUESTED, unread=True).exists():
        _notify(_moderators(group), Verb.REQUESTED, actor, group)
