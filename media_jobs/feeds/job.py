"""Checks the feeds that are due. They are fetched side by side, and each is stored as soon as it arrives."""

import logging
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from jobrunner.runs import Progress
from media_jobs.feeds.identity import Arrival, arrivals
from media_jobs.feeds.models import Feed
from media_jobs.feeds.parsing import Channel, NotAFeed, parse
from media_jobs.outbound import FetchError, fetch
from wiki.models import Post, Thread
from wiki.threads.models import LONGEST_POST

log = logging.getLogger(__name__)

FEEDS_AT_ONCE = 24
INTERVAL = timedelta(minutes=30)
LONGEST_INTERVAL = timedelta(days=1)
ACCEPT = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5"


@dataclass
class Update:
    channel: Channel | None  # None if nothing has changed.
    etag: str
    last_modified: str


def run(progress: Progress) -> None:
    feeds = list(Feed.objects.due().select_related("group").order_by("failures", "next_check"))
    progress.begin("Checking feeds", len(feeds))
    with ThreadPoolExecutor(FEEDS_AT_ONCE) as pool:
        under_way = {pool.submit(_download, feed, feed.url): feed for feed in feeds}
        for future in as_completed(under_way):
            feed = under_way.pop(future)
            try:
                progress.counts["entries"] += _store(feed, future.result())
            except Exception as error:  # Whatever one feed does, the others go on.
                _fail(feed, error)
                progress.counts["failed feeds"] += 1
            progress.done += 1


def _download(feed: Feed, url: str) -> Update:
    headers = {"Accept": ACCEPT, "If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    private_host = urlsplit(feed.url).netloc if feed.allow_private_address else ""
    answer = fetch(url, headers={name: value for name, value in headers.items() if value}, private_host=private_host)
    if answer.status == 304:
        return Update(None, feed.etag, feed.last_modified)
    if answer.status != 200:
        raise FetchError(_("Nothing is at this address any more (status %(status)s).") % {"status": answer.status})
    try:
        return Update(
            parse(answer), answer.headers.get("ETag", "")[:500], answer.headers.get("Last-Modified", "")[:100]
        )
    except NotAFeed as error:
        if url == feed.url and error.advertised not in ("", url):
            return _download(feed, error.advertised)
        raise


def _store(feed: Feed, update: Update) -> int:
    """The validators are saved last, so that a run that is killed asks for the whole feed again."""
    added = sum(_add(feed, arrival) for arrival in arrivals(feed, update.channel)) if update.channel else 0
    Feed.objects.filter(pk=feed.pk).update(
        title=update.channel.title[:200] if update.channel else feed.title,
        etag=update.etag,
        last_modified=update.last_modified,
        checked=timezone.now(),
        next_check=timezone.now() + INTERVAL,
        failures=0,
        error="",
    )
    return added


def _add(feed: Feed, arrival: Arrival) -> bool:
    item, entry, is_new = arrival
    now, text = timezone.now(), item.markdown()[:LONGEST_POST] if is_new else ""
    published = min(item.published or now, now)
    dates = {"created": published, "expires": now + feed.group.post_lifetime if feed.group.post_lifetime else None}
    with transaction.atomic():
        if not Feed.objects.select_for_update().filter(pk=feed.pk).exists():  # Unfollowed while it was fetched.
            return False
        if is_new:
            entry.thread = Thread.objects.create(group=feed.group, title=item.title, last_activity=published, **dates)
            Post.objects.create(thread=entry.thread, number=0, text=text, **dates)
        entry.save(update_fields=["identity"] if entry.pk else None)
    return is_new


def _fail(feed: Feed, error: Exception) -> None:
    if not isinstance(error, FetchError):
        log.error("Could not read feed %s", feed.pk, exc_info=error)
        error = NotAFeed("")
    wait = max(min(INTERVAL * 2 ** min(feed.failures, 6), LONGEST_INTERVAL), timedelta(seconds=error.retry_after))
    now = timezone.now()
    Feed.objects.filter(pk=feed.pk).update(
        checked=now, next_check=now + wait, failures=feed.failures + 1, error=str(error)[:300]
    )
