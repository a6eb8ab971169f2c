import operator
from contextlib import suppress
from functools import reduce
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import EmptyResultSet
from django.db import connection, transaction
from django.db.models import Q, QuerySet, Value
from django.dispatch import receiver
from django.utils import timezone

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


def notify(people: Q, verb: str, actor: User, **subject: Any) -> None:
    """Tell the users whom `people` selects. Who may read it is decided when it is shown or mailed, not here.

    The database makes the rows from a query, as building 20,000 here would hold the write lock for seconds.
    """
    values = {"verb": verb, "actor": actor.pk, "created": timezone.now(), "unread": True, "to_mail": conf.sends_mail()}
    values |= {name: getattr(value, "pk", value) for name, value in subject.items()}
    users = get_user_model()._default_manager.filter(people).exclude(pk=actor.pk).order_by()
    columns = ", ".join(getattr(Notification, name).field.column for name in ("user", *values))
    with suppress(EmptyResultSet), connection.cursor() as cursor:
        select, parameters = users.values_list("pk", *map(Value, values.values())).query.sql_with_params()
        cursor.execute(f"INSERT INTO {Notification._meta.db_table} ({columns}) {select}", parameters)
        if cursor.rowcount and conf.sends_mail():
            enqueue("mail")


def _users_of(rows: QuerySet) -> Q:
    return Q(pk__in=rows.values("user"))


def _watchers(*items: Group | Thread | Page | None) -> Q:
    return reduce(operator.or_, (_users_of(Watch.objects.of(item)) for item in items if item))


def _mentioned(post: Post) -> Q:
    return Q(pk__in=[person.pk for person in people_named(names_in(post.html))])


def _moderators(group: Group) -> Q:
    return _users_of(group.memberships.active().filter(Q(moderator=True) | Q(user=group.owner_id)))


@receiver(signals.posted, dispatch_uid="wiki.notify_post")
def post_added(post: Post, **kwargs: Any) -> None:
    assert post.author
    thread, mentioned = post.thread, _mentioned(post)
    watchers = _watchers(thread if post.number else thread.group, thread.page)
    verb = Verb.REPLIED if post.number else Verb.STARTED
    notify(mentioned, Verb.MENTIONED, post.author, group=thread.group, post=post)
    notify(watchers & ~mentioned, verb, post.author, group=thread.group, post=post)
    if post.number == 0:
        watch(post.author, thread, on=True)


@receiver(signals.post_edited, dispatch_uid="wiki.notify_mentions")
def post_edited(post: Post, user: User, **kwargs: Any) -> None:
    told = _users_of(Notification.objects.filter(post=post, verb=Verb.MENTIONED))
    if post.author_id == user.pk:
        notify(_mentioned(post) & ~told, Verb.MENTIONED, user, group=post.thread.group, post=post)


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
    told = _users_of(Notification.objects.filter(page=page, unread=True))
    notify(_watchers(page, page.group) & ~told, Verb.EDITED, user, group=page.group, page=page)


@receiver(signals.reported, dispatch_uid="wiki.notify_report")
def post_reported(post: Post, user: User, **kwargs: Any) -> None:
    notify(_moderators(post.thread.group), Verb.REPORTED, user, group=post.thread.group, post=post)


@receiver(signals.membership_changed, dispatch_uid="wiki.notify_membership")
def membership_changed(group: Group, person: User, actor: User, status: str, **kwargs: Any) -> None:
    if status != Membership.Status.REQUESTED:
        notify(Q(pk=person.pk), status, actor, group=group)
    elif not Notification.objects.filter(group=group, actor=person, verb=Verb.REQUESTED, unread=True).exists():
        notify(_moderators(group), Verb.REQUESTED, actor, group=group)


@receiver(signals.thread_moved, dispatch_uid="wiki.move_notifications")
def thread_moved(thread: Thread, **kwargs: Any) -> None:
    """These rows are read by whoever reads their group, so they must name the thread's new one."""
    for rows in (Watch.objects.filter(thread=thread), Notification.objects.filter(post__thread=thread)):
        rows.exclude(group=thread.group_id).update(group=thread.group_id)


@receiver(signals.thread_merging, dispatch_uid="wiki.merge_watches")
def thread_merging(thread: Thread, into: Thread, **kwargs: Any) -> None:
    Watch.objects.of(thread).exclude(user__in=Watch.objects.of(into).values("user")).update(thread=into)
