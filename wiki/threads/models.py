from datetime import datetime
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Case, Exists, Func, OuterRef, Q, Subquery, When
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.accounts.profiles import byline_fields
from wiki.core import conf
from wiki.core.addresses import address
from wiki.core.shown import fingerprint
from wiki.core.types import Reader, User
from wiki.groups.models import Group, ScopedQuerySet
from wiki.pages.models import Link, Page
from wiki.resources.models import media_type_of

LONGEST_POST = 100_000
POSTS_PER_PAGE = 30
LONGEST_TAG = 40


def unexpired(path: str = "") -> Q:
    return Q((f"{path}expires", None)) | Q((f"{path}expires__gt", Now()))


def last_of(ends: list[datetime | None]) -> datetime | None:
    """Return the last of the expiry times, where None means never."""
    return None if None in ends else max(filter(None, ends), default=None)


class ThreadQuerySet(ScopedQuerySet["Thread"]):
    def current(self) -> Self:
        return self.filter(unexpired())

    def visible_to(self, user: Reader) -> Self:
        return super().visible_to(user).current()

    def by_activity(self) -> Self:
        return self.order_by("-last_activity", "-pk")

    def with_unread(self, user: Reader) -> Self:
        """Adds `unread`: the number of posts since the user last read the thread, or None if they never did."""
        if not user.is_authenticated:
            return self
        later = Post.objects.filter(unexpired(), thread=OuterRef("thread"), number__gt=OuterRef("number"))
        count = later.filter(deleted=False).values(count=Func("number", function="COUNT"))
        unread = Case(When(number__gte=OuterRef("replies"), then=0), default=count, output_field=models.IntegerField())
        mark = ReadMark.objects.filter(user=user, thread=OuterRef("pk"))
        return self.annotate(unread=Subquery(mark.values(unread=unread)))

    def for_list(self, user: Reader, *related: str) -> Self:
        """Just what `wiki/threads/list.html` shows, and the `related` fields."""
        columns = ("title", "replies", "pinned", "locked", "answer", "last_activity", *byline_fields("author"))
        rows = self.select_related("author__wiki_profile", *(field.partition("__")[0] for field in related))
        return rows.only(*columns, *related).with_unread(user)

    def unopened_by(self, user: User) -> Self:
        return self.exclude(Exists(ReadMark.objects.filter(user=user, thread=OuterRef("pk"))))


class Thread(models.Model):
    """A title over posts numbered from 0 to `replies`, with no gaps: a deleted post leaves an empty row."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="threads", db_index=False)
    page = models.OneToOneField(Page, models.CASCADE, null=True, blank=True, related_name="discussion")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(_("title"), max_length=300)
    created = models.DateTimeField(null=True, default=timezone.now)
    last_activity = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField(null=True, blank=True)  # When its last post does, or its page was trashed.
    replies = models.PositiveIntegerField(default=0)
    pinned = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    answer = models.PositiveIntegerField(null=True, blank=True)  # The number of the post that is marked as it.

    objects = ThreadQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["group", "pinned", "last_activity", "id", "expires"]),
            models.Index(fields=["group", "last_activity", "id", "expires"]),
            models.Index(fields=["last_activity", "id"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("wiki:thread", self.pk)


class ThreadTag(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=LONGEST_TAG, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "name"], name="wiki_one_thread_tag")]

    def __str__(self) -> str:
        return self.name


class MergedThread(models.Model):
    """Where the posts of a thread that was merged away now are. Its key is that thread's."""

    id = models.BigIntegerField(primary_key=True)
    into = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    offset = models.PositiveIntegerField()  # What was added to the numbers of its posts.

    def __str__(self) -> str:
        return f"Thread {self.pk}"


def post_url(thread_id: int, number: int) -> str:
    page = f"?page={number // POSTS_PER_PAGE + 1}" if number >= POSTS_PER_PAGE else ""
    return f"{address('wiki:thread', thread_id)}{page}#post-{number}"


class PostQuerySet(ScopedQuerySet["Post"]):
    path_to_group = "thread__group__"

    def visible_to(self, user: Reader) -> Self:
        return super().visible_to(user).filter(unexpired(), unexpired("thread__"), deleted=False)


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(_("text"), max_length=LONGEST_POST)
    html = models.TextField(blank=True)  # Emptied when out of date, and made when next shown.
    created = models.DateTimeField(null=True, default=timezone.now)
    edited = models.DateTimeField(null=True, blank=True)
    moderated = models.BooleanField(default=False, db_default=False)  # Whether the last edit was not its author's.
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    expires = models.DateTimeField(null=True, blank=True)
    deleted = models.BooleanField(default=False)
    score = models.IntegerField(default=0)

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["expires"], condition=Q(expires__isnull=False), name="wiki_post_expires")]
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="wiki_post_number")]

    def __str__(self) -> str:
        return f"{self.thread} #{self.number}"

    def get_absolute_url(self) -> str:
        return post_url(self.thread_id, self.number)

    @property
    def wording(self) -> str:
        """What a deletion is decided on."""
        return fingerprint(self.text, "" if self.number else self.thread.title)

    @property
    def is_gone(self) -> bool:
        return self.deleted or bool(self.expires and self.expires <= timezone.now())


class PostLink(Link):
    """A page that a post names, so that the post is rendered again when that page comes or goes."""

    source = models.ForeignKey(Post, models.CASCADE, related_name="links")


class Attachment(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("wiki:attachment", self.pk)

    @property
    def is_image(self) -> bool:
        return media_type_of(self.name) in ("image/gif", "image/heic", "image/jpeg", "image/png", "image/webp")

    @property
    def file(self) -> Path:
        return conf.data_folder() / "attachments" / str(self.pk) / self.name


class Vote(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="votes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    value = models.SmallIntegerField(choices=[(1, "up"), (-1, "down")])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "post"], name="wiki_one_vote")]

    def __str__(self) -> str:
        return f"{self.value:+}"


class Reaction(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="reactions", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    emoji = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "user", "emoji"], name="wiki_one_reaction")]

    def __str__(self) -> str:
        return self.emoji


class ReadMark(models.Model):
    """The last post of a thread that someone has been shown."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "thread"], name="wiki_one_read_mark")]

    def __str__(self) -> str:
        return f"Read to {self.number}"


class Report(models.Model):
    """A complaint about a post, until a moderator deals with it. It outlives the post's text and both accounts."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The post's author, once it has been erased and no longer says.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(_("what is wrong with it?"), max_length=500)
    text = models.TextField(blank=True)  # The post's, when it was reported.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reporter", "post"], name="wiki_one_report")]

    def __str__(self) -> str:
        return self.reason
