from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.accounts.profiles import profile_of
from wiki.core.types import Reader, User
from wiki.groups.models import Group, Membership, ScopedQuerySet
from wiki.pages.models import Page
from wiki.threads.models import Post, Thread, unexpired


class WatchQuerySet(ScopedQuerySet["Watch"]):
    def of(self, item: Group | Thread | Page) -> Self:
        return self.filter(**place_of(item))


def place_of(item: Group | Thread | Page) -> dict[str, int | None]:
    return {
        "group_id": item.pk if isinstance(item, Group) else item.group_id,
        "thread_id": item.pk if isinstance(item, Thread) else None,
        "page_id": item.pk if isinstance(item, Page) else None,
    }


class Watch(models.Model):
    """Someone follows a thread, a page or, with neither, a group's new threads and page edits."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    thread = models.ForeignKey(Thread, models.CASCADE, null=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")

    objects = WatchQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["user", "group", "thread", "page"])]

    def __str__(self) -> str:
        return str(self.item)

    @property
    def item(self) -> Group | Thread | Page:
        return self.thread or self.page or self.group


class NotificationQuerySet(ScopedQuerySet["Notification"]):
    def visible_to(self, user: Reader) -> Self:
        """The user's own, but for those about what they may no longer read. Answers to a request always show."""
        own = self.filter(user=user.pk)
        invitations = Membership.objects.filter(user=user.pk, status=Membership.Status.INVITED)
        invited = own.filter(verb=Notification.Verb.INVITED, group__in=invitations.values("group"))
        post_stands = Q(post__deleted=False) & unexpired("post__") & unexpired("post__thread__")
        standing = (Q(post=None) | post_stands) & Q(page__trashed=None) | Q(verb=Notification.Verb.REPORTED)
        readable = ScopedQuerySet.visible_to(own, user).filter(standing).exclude(verb=Notification.Verb.INVITED)
        return readable | invited | own.filter(Q(verb=Notification.Verb.DECLINED) | Q(group=None))


class Notification(models.Model):
    class Verb(models.TextChoices):
        MENTIONED = "mentioned", _("%(actor)s mentioned you in “%(subject)s”")
        REPLIED = "replied", _("%(actor)s replied in “%(subject)s”")
        STARTED = "started", _("%(actor)s started “%(subject)s”")
        EDITED = "edited", _("%(actor)s edited “%(subject)s”")
        REPORTED = "reported", _("%(actor)s reported a post in “%(subject)s”")
        REQUESTED = "requested", _("%(actor)s asks to join %(subject)s")
        INVITED = "invited", _("%(actor)s invited you to %(subject)s")
        APPROVED = "active", _("%(actor)s let you into %(subject)s")
        DECLINED = "declined", _("Your request to join %(subject)s was declined")
        COMPLAINED = "complained", _("%(actor)s reported a message")
        PROMOTED = "promoted", _("%(actor)s made you a moderator of %(subject)s")
        HANDED_OVER = "handed_over", _("%(actor)s made you the owner of %(subject)s")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    verb = models.CharField(max_length=12, choices=Verb)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+")
    path = models.CharField(max_length=200, blank=True, db_default="")  # Where it leads, if it is about no group.
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    unread = models.BooleanField(default=True)
    to_mail = models.BooleanField(default=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["user", "unread"]),
            models.Index(fields=["user"], condition=Q(to_mail=True), name="wiki_notification_to_mail"),
        ]

    def __str__(self) -> str:
        subject = self.post.thread if self.post else self.page or self.group
        return self.get_verb_display() % {"actor": profile_of(self.actor), "subject": subject}

    def get_absolute_url(self) -> str:
        if self.group is None:
            return self.path
        match self.verb:
            case self.Verb.DECLINED:
                return reverse("wiki:groups")
            case self.Verb.INVITED:
                return reverse("wiki:group_door", args=[self.group.join_token])
            case self.Verb.REQUESTED:
                return reverse("wiki:group_members", args=[self.group.slug])
            case self.Verb.REPORTED:
                return reverse("wiki:moderation", args=[self.group.slug])
        return (self.post or self.page or self.group).get_absolute_url()


def inbox_of(user: User) -> NotificationQuerySet:
    rows = Notification.objects.visible_to(user).select_related(
        "actor__wiki_profile", "group", "post__thread", "page__group"
    )
    return rows.defer("post__text", "post__html", "page__text", "page__html").order_by("-pk")


class MailChoice(models.Model):
    """What mail someone wants. With no row, the defaults hold."""

    DIGEST_DAYS = [(0, _("Never")), (1, _("Daily")), (7, _("Weekly"))]

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    notifications = models.BooleanField(_("Mail me the notifications that I have not seen"), default=True)
    digest_days = models.PositiveSmallIntegerField(
        _("Mail me a digest"),
        choices=DIGEST_DAYS,
        default=0,
        help_text=_("What is new in your groups, and your recommendations."),
    )
    last_digest = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Mail for {self.pk}"

    @classmethod
    def of(cls, user: User) -> "MailChoice":
        return cls.objects.filter(user=user).first() or cls(user=user)

    @property
    def digest_period(self) -> timedelta:
        return timedelta(days=self.digest_days)
