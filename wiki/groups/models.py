import re
import secrets
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.db.models import Exists, Q
from django.db.models.signals import post_delete
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from wiki.accounts.access import is_admin
from wiki.accounts.models import SiteSettings
from wiki.accounts.pictures import Pictured, forget_picture
from wiki.core.addresses import address
from wiki.core.shown import fingerprint
from wiki.core.slugs import free_slug, slug_of
from wiki.core.types import Reader, User

Item = TypeVar("Item", bound=models.Model)

SETTINGS = ["name", "description", "join_rule", "member_level", "voting", "edit_window", "post_lifetime"]
ENDING_LETTERS = "bcdfghjkmnpqrstvwxz23456789"  # Without vowels, they spell no words.
ENDING = re.compile(rf"-[{ENDING_LETTERS}]{{5}}$")


class JoinRule(models.TextChoices):
    INVITATION = "invitation", _("Private: by invitation only")
    UNLISTED = "unlisted", _("Private: people with the link may ask to join")
    REQUEST = "request", _("Public: anyone may read, and ask to join")
    OPEN = "open", _("Public: anyone may read, and join")


PUBLIC_RULES = (JoinRule.REQUEST, JoinRule.OPEN)


class Level(models.IntegerChoices):
    """What someone may do in a group. Each level includes those before it."""

    NONE = 0
    READ = 1, _("Read")
    COMMENT = 2, _("Comment")
    POST = 3, _("Comment and start threads")
    EDIT = 4, _("Comment, start threads and edit the wiki")
    MODERATE = 5
    OWN = 6


MEMBER_LEVELS = [(level.value, level.label) for level in (Level.READ, Level.COMMENT, Level.POST, Level.EDIT)]


class Voting(models.TextChoices):
    OFF = "off", _("Off")
    UP = "up", _("Up only")
    UP_AND_DOWN = "up_and_down", _("Up and down")


def new_join_token() -> str:
    return secrets.token_urlsafe(18)


class ScopedQuerySet(models.QuerySet[Item]):
    """Rows that belong to a group, and so are read by whoever reads the group."""

    path_to_group = "group__"

    def visible_to(self, user: Reader) -> Self:
        """The one rule for reading: members read their groups, and all but the banned read public ones."""
        public = Q((f"{self.path_to_group}join_rule__in", PUBLIC_RULES))
        if not user.is_authenticated:
            return self.filter(public, ~Exists(SiteSettings.objects.filter(visitors_may_read=False)))
        theirs = Membership.objects.filter(user=user)
        joined = Q((f"{self.path_to_group}pk__in", theirs.active().values("group")))
        banned = Q((f"{self.path_to_group}pk__in", theirs.banned().values("group")))
        return self.filter(joined | (public & ~banned))


class GroupQuerySet(ScopedQuerySet["Group"]):
    path_to_group = ""

    def public(self) -> Self:
        return self.filter(join_rule__in=PUBLIC_RULES)

    def joined_by(self, user: Reader) -> Self:
        if not user.is_authenticated:
            return self.none()
        return self.filter(pk__in=Membership.objects.filter(user=user).active().values("group"))

    def moderated_by(self, user: User) -> Self:
        readable = self.visible_to(user)
        if is_admin(user):
            return readable
        posts = Membership.objects.active().filter(user=user, moderator=True)
        return readable.filter(Q(owner=user) | Q(pk__in=posts.values("group")))


class Group(Pictured):
    name = models.CharField(_("name"), max_length=100)
    slug = models.CharField(max_length=120, unique=True)
    description = models.CharField(_("description"), max_length=500, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    join_rule = models.CharField(
        _("who may read and join"), max_length=12, choices=JoinRule, default=JoinRule.INVITATION
    )
    member_level = models.PositiveSmallIntegerField(_("members may"), choices=MEMBER_LEVELS, default=Level.EDIT)
    voting = models.CharField(_("voting"), max_length=12, choices=Voting, default=Voting.UP)
    edit_window = models.DurationField(null=True, blank=True)  # How long authors may change a post; null is always.
    post_lifetime = models.DurationField(null=True, blank=True)
    join_token = models.CharField(max_length=32, unique=True, default=new_join_token)
    created = models.DateTimeField(null=True, default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True)  # Then nobody can read it, and its rows are being removed.

    objects = GroupQuerySet.as_manager()
    picture_folder = "groups"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        """A new group takes the first free address, or the next if another founder takes that at the same moment."""
        if self.slug:
            return super().save(*args, **options)
        while True:
            self.slug = self._new_slug()
            try:
                with transaction.atomic():
                    return super().save(*args, **options)
            except IntegrityError:
                if not Group.objects.filter(slug=self.slug).exists():
                    raise

    def get_absolute_url(self) -> str:
        return address("wiki:group", self.slug)

    @property
    def picture_url(self) -> str:
        return f"{address('wiki:group_picture', self.pk)}?v={self.picture}" if self.picture else ""

    @property
    def is_public(self) -> bool:
        return self.join_rule in PUBLIC_RULES

    @property
    def settings_state(self) -> str:
        return fingerprint(*(getattr(self, name) for name in SETTINGS))

    def answers_to(self, slug: str) -> bool:
        """Whether this is its address, its first name or its present one."""
        return slug in (self.slug, ENDING.sub("", self.slug), slug_of(self.name))

    def _new_slug(self) -> str:
        """A private group's ends at random, or the next founder to choose its name would learn that it exists."""
        if self.is_public:
            return free_slug(self.name, Group.objects.all(), "group")
        readable = slug_of(self.name)[:80] or "group"
        return free_slug(f"{readable}-{get_random_string(5, ENDING_LETTERS)}", Group.objects.all(), "group")


post_delete.connect(forget_picture, Group, dispatch_uid="wiki.forget_group_picture")


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> Self:
        return self.filter(status=Membership.Status.ACTIVE)

    def banned(self) -> Self:
        return self.filter(status=Membership.Status.BANNED)


class Membership(models.Model):
    class Status(models.TextChoices):
        REQUESTED = "requested", _("Asked to join")
        INVITED = "invited", _("Invited")
        ACTIVE = "active", _("Member")
        BANNED = "banned", _("Banned")

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    moderator = models.BooleanField(default=False)
    since = models.DateTimeField(null=True, default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["group", "status"])]
        constraints = [models.UniqueConstraint(fields=["user", "group"], name="wiki_one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.group}"

    @property
    def place(self) -> str:
        """All that a decision about this person rests on."""
        return "moderator" if self.moderator else self.status


class LogEntry(models.Model):
    """One use of a moderator's or an owner's power."""

    class Action(models.TextChoices):
        APPROVED = "approved", _("approved the request of")
        INVITED = "invited", _("invited")
        DECLINED = "declined", _("declined the request of")
        REMOVED = "removed", _("removed")
        BANNED = "banned", _("banned")
        UNBANNED = "unbanned", _("lifted the ban on")
        PROMOTED = "promoted", _("made a moderator of")
        DEMOTED = "demoted", _("took moderation away from")
        TRANSFERRED = "transferred", _("handed the group to")
        CHANGED_SETTINGS = "changed_settings", _("changed the settings")
        PINNED = "pinned", _("pinned")
        UNPINNED = "unpinned", _("unpinned")
        LOCKED = "locked", _("locked")
        UNLOCKED = "unlocked", _("unlocked")
        EDITED_POST = "edited_post", _("edited the post")
        DELETED_POST = "deleted_post", _("deleted the post")
        DELETED_THREAD = "deleted_thread", _("deleted the thread")
        MOVED = "moved", _("moved")
        MERGED = "merged", _("merged")
        MARKED_ANSWER = "marked_answer", _("changed the answer to")
        DISMISSED = "dismissed", _("dismissed a report in")

    group = models.ForeignKey(Group, models.CASCADE, related_name="log")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    subject = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"
