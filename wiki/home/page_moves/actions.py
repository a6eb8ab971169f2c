"""Moving a page to another group, with the pages under it and their files, history and discussions."""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from wiki import signals
from wiki.core.shown import fingerprint, require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level, Membership
from wiki.notifications.models import Notification, Watch
from wiki.pages import actions, links, tree
from wiki.pages.models import FormerName, Page
from wiki.resources import quotas
from wiki.resources.models import FormerPath, Resource
from wiki.threads.models import Post, PostLink, Thread


class Audience(NamedTuple):
    """Who can read one group but not another."""

    everyone: bool  # Whether that is the public at large.
    members: list[User]


class Consequences(NamedTuple):
    pages: int
    gaining: Audience
    losing: Audience

    @property
    def state(self) -> str:
        sides = ((side.everyone, [user.pk for user in side.members]) for side in (self.gaining, self.losing))
        return fingerprint(self.pages, *sides)


def destinations(user: User, page: Page) -> QuerySet[Group]:
    """The user's other groups in which they may add pages."""
    moderated = Membership.objects.filter(user=user, moderator=True).values("group")
    writable = Q(member_level=Level.EDIT) | Q(owner=user) | Q(pk__in=moderated)
    return Group.objects.joined_by(user).filter(writable).exclude(pk=page.group_id).order_by("name")


def consequences(page: Page, source: Group, target: Group) -> Consequences:
    return Consequences(len(tree.branch(page)), _only_in(target, source), _only_in(source, target))


def _only_in(group: Group, other: Group) -> Audience:
    members = group.memberships.active().select_related("user").order_by("user")
    if other.is_public:
        members = members.filter(user__in=other.memberships.banned().values("user"))
    else:
        members = members.exclude(user__in=other.memberships.active().values("user"))
    return Audience(group.is_public and not other.is_public, [member.user for member in members])


@transaction.atomic
def move_page(user: User, page: Page, target: Group, *, shown: str | None = None) -> Page:
    """Put the page last at the top of `target`. `shown` is the state of the consequences that the user accepted."""
    if target.pk == page.group_id:
        raise ValidationError(_("The page is in that group already."))
    locked = {pk: lock_group(pk) for pk in sorted((page.group_id, target.pk))}
    source, target = locked[page.group_id], locked[target.pk]
    require(user, source, Level.MODERATE)
    require(user, target, Level.EDIT)
    page = actions.lock_page(user, page)
    warning = _("The page was not moved, because its readers or the pages under it have changed. Look again.")
    require_unchanged(shown, consequences(page, source, target).state, warning)
    pages = actions.pages_in_branch(page)
    _require_room(target, pages)
    pages[0].parent, pages[0].position = None, tree.next_position(target.pk, None)
    for moving in pages:
        _rehome(moving, source, target)
    _bring_belongings(pages, target)
    for moved in pages:
        links.page_came_or_went(moved)
        signals.files_changed.send(Page, page=moved)
    return pages[0]


def _require_room(target: Group, pages: list[Page]) -> None:
    if tree.children_of(target.pk, None).filter(key=pages[0].key).exists():
        raise ValidationError(_("That group has a page with this title at its top. Rename one of them first."))
    size = Resource.with_trash.filter(page__in=pages, page__mount="").aggregate(size=Sum("size", default=0))["size"]
    used, limit = quotas.quota_of(target)
    if size and used + size > limit:
        raise ValidationError(_("That group has no room for these pages' files."))


def _rehome(page: Page, source: Group, target: Group) -> None:
    """Give the page an address in `target`. All its addresses in `source` go on leading to it."""
    page.former_names.filter(left_group=None).update(left_group=source)
    page.former_names.filter(left_group=target).update(left_group=None)
    FormerName.objects.create(page=page, left_group=source, key=page.key, slug=page.slug)
    page.group, page.is_front, page.stale = target, False, page.stale + 1
    page.slug = actions.free_slug(page, page.slug)
    page.save(update_fields=["group", "slug", "parent", "position", "is_front", "stale"])


def _bring_belongings(pages: list[Page], target: Group) -> None:
    """Update the rows that repeat their page's group, and outdate the texts that the move has parted from a link."""
    Page.with_trash.filter(parent__in=pages).exclude(group=target).update(parent=None)  # The trash stays behind.
    for thread in Thread.objects.filter(page__in=pages):
        thread.group = target
        thread.save(update_fields=["group"])
        signals.thread_moved.send(Thread, thread=thread)
    for rows in (
        Notification.objects.filter(page__in=pages),
        Notification.objects.filter(post__thread__page__in=pages),
        Watch.objects.filter(page__in=pages),
        Watch.objects.filter(thread__page__in=pages),
    ):
        rows.update(group=target)
    paths = FormerPath.objects.filter(Q(page__in=pages) | Q(resource__page__in=pages))
    paths.exclude(page__group=F("resource__page__group")).delete()
    Post.objects.filter(thread__page__in=pages).update(html="")
    Post.objects.filter(pk__in=PostLink.objects.filter(target__in=pages).values("source")).update(html="")
