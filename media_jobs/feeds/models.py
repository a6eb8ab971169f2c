from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from wiki.groups.models import ScopedQuerySet
from wiki.models import Group, Thread

LONGEST_URL = 1000


class FeedQuerySet(ScopedQuerySet["Feed"]):
    def due(self) -> "FeedQuerySet":
        return self.filter(next_check__lte=timezone.now())


class Feed(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="feeds", db_index=False)
    url = models.URLField(max_length=LONGEST_URL)
    title = models.CharField(max_length=200, blank=True)
    allow_private_address = models.BooleanField(default=False)

    etag = models.CharField(max_length=500, blank=True)
    last_modified = models.CharField(max_length=100, blank=True)
    checked = models.DateTimeField(null=True, blank=True)
    next_check = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)  # In a row.
    error = models.CharField(max_length=300, blank=True)

    objects = FeedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "url"], name="media_jobs_one_feed")]

    def __str__(self) -> str:
        return self.title or urlsplit(self.url).hostname or self.url


class Entry(models.Model):
    """An entry that a group has had. It outlives its thread and its feed, so that nothing deleted comes back."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    feed = models.ForeignKey(Feed, models.SET_NULL, null=True, related_name="entries")
    thread = models.OneToOneField(Thread, models.SET_NULL, null=True, related_name="feed_entry")
    identity = models.CharField(max_length=32)  # Within its feed; see `identity.py`.
    fingerprint = models.CharField(max_length=32)  # The same in another feed, or under a new id.
    link = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "identity"], name="media_jobs_entry_identity"),
            models.UniqueConstraint(fields=["group", "fingerprint"], name="media_jobs_entry_fingerprint"),
        ]

    def __str__(self) -> str:
        return self.link
