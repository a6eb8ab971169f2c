from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.groups.models import Group, ScopedQuerySet

LONGEST_POST = 100_000


class ThreadQuerySet(ScopedQuerySet["Thread"]):
    def by_activity(self) -> Self:
        return self.order_by("-last_activity", "-pk")


class Thread(models.Model):
    """A title over posts, of which number 0 opens the thread."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="threads", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(_("title"), max_length=300)
    created = models.DateTimeField(null=True, default=timezone.now)
    last_activity = models.DateTimeField(default=timezone.now)
    replies = models.PositiveIntegerField(default=0)

    objects = ThreadQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["group", "last_activity", "id"]), models.Index(fields=["last_activity", "id"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("wiki:thread", args=[self.pk])


class PostQuerySet(ScopedQuerySet["Post"]):
    path_to_group = "thread__group__"


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(_("text"), max_length=LONGEST_POST)
    html = models.TextField(blank=True)  # Empty until first shown, so that imports need not render.
    created = models.DateTimeField(null=True, default=timezone.now)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="wiki_post_number")]

    def __str__(self) -> str:
        return f"{self.thread} #{self.number}"
