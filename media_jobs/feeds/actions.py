import re
from datetime import timedelta
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.tasks import run_soon
from media_jobs.feeds.models import Feed
from media_jobs.sources.models import check_address
from wiki.accounts import rates
from wiki.accounts.access import is_admin
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.actions import create_group
from wiki.groups.models import Group, Level, Membership

if TYPE_CHECKING:
    from media_jobs.feeds.opml import Subscription

MOST_FEEDS = 1000  # In a group, and in an OPML file.
MOST_FOLDERS = 100
SHORTEST_INTERVAL = timedelta(minutes=1)

rates.LIMITS["feed"] = 2 * MOST_FEEDS


@transaction.atomic
def follow(user: User, group: Group, *, url: str, allow_private_address: bool = False) -> Feed:
    require(user, group, Level.MODERATE)
    rates.spend(user, "feed")
    feed = _checked(user, Feed(group=group, url=url, allow_private_address=allow_private_address))
    if followed := group.feeds.filter(url=feed.url).first():
        if allow_private_address and not followed.allow_private_address:
            allow_private_network(user, followed)
            return followed
        raise ValidationError({"url": _("The group already follows this feed.")})
    _add(feed)
    run_soon("feeds")
    return feed


def allow_private_network(user: User, feed: Feed) -> None:
    """Let a feed that is already followed be on a private network, and check it at once."""
    require(user, feed.group, Level.MODERATE)
    if not is_admin(user):
        raise PermissionDenied
    Feed.objects.filter(pk=feed.pk).update(allow_private_address=True, next_check=timezone.now())
    run_soon("feeds")


def unfollow(user: User, feed: Feed) -> None:
    """Stop following a feed. Its threads stay."""
    require(user, feed.group, Level.MODERATE)
    feed.delete()


def check_now(user: User, feed: Feed) -> None:
    require(user, feed.group, Level.MODERATE)
    rested = Q(checked=None) | Q(checked__lt=timezone.now() - SHORTEST_INTERVAL)
    if not Feed.objects.filter(rested, pk=feed.pk).update(next_check=timezone.now()):
        raise ValidationError(_("This feed was checked less than a minute ago. Try again shortly."))
    run_soon("feeds")


@transaction.atomic
def import_subscriptions(user: User, subscriptions: list["Subscription"]) -> tuple[int, list[str]]:
    """Returns the number added, and the bad addresses.

    Addresses may hold tokens, so each folder goes to a private group of its name that has nobody but the user.
    """
    if len(subscriptions) > MOST_FEEDS or len({one.folder for one in subscriptions}) > MOST_FOLDERS:
        limits = {"feeds": MOST_FEEDS, "folders": MOST_FOLDERS}
        raise ValidationError(_("A file holds at most %(feeds)s feeds in %(folders)s folders.") % limits)
    rates.spend(user, "group")
    followed = set(Feed.objects.filter(group__in=Group.objects.joined_by(user)).values_list("url", flat=True))
    company = Membership.objects.filter(group__owner=user).exclude(user=user).exclude(status=Membership.Status.BANNED)
    alone_in = Group.objects.filter(owner=user).exclude(pk__in=company.values("group"))
    groups = {group.name: group for group in alone_in if not group.is_public}
    added, refused = 0, []
    for folder, title, url in subscriptions:
        try:
            feed = _checked(user, Feed(url=url, title=title[:200]))
        except ValidationError:
            refused.append(url)
            continue
        if feed.url not in followed:
            rates.spend(user, "feed")
            if (name := folder[:100].strip() or _("My feeds")) not in groups:
                with rates.unlimited():
                    groups[name] = create_group(user, name=name)
            feed.group = groups[name]
            _add(feed)
            followed.add(feed.url)
            added += 1
    run_soon("feeds")
    return added, refused


def _checked(user: User, feed: Feed) -> Feed:
    if feed.allow_private_address and not is_admin(user):
        raise PermissionDenied
    feed.url = re.sub(r"^feed:(?=http)|^feed(?=://)", lambda match: "" if ":" in match[0] else "http", feed.url.strip())
    check_address(feed.url)
    feed.clean_fields(exclude=["group"])
    return feed


def _add(feed: Feed) -> None:
    if feed.group.feeds.count() >= MOST_FEEDS:
        raise ValidationError(_("A group follows at most %(count)s feeds.") % {"count": MOST_FEEDS})
    feed.save()
