from datetime import timedelta
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from recommender import conf
from recommender.experiments.models import Experiment

VISIT = timedelta(minutes=30)
SHORTLIST = "*shortlist"  # As the scope of a user's list: only what `Kind.shortlist` gives for them.


class ImpressionQuerySet(models.QuerySet["Impression"]):
    def interest(self) -> Self:
        return self.exclude(action=Impression.Action.DISMISS)

    def dismissals(self) -> Self:
        return self.filter(action=Impression.Action.DISMISS)


class Impression(models.Model):
    """One view of an item, a stronger sign of interest, or "not interested". A visitor's has no user."""

    class Action(models.TextChoices):
        VIEW = "view"
        COMMENT = "comment"
        POST = "post"
        VOTE = "vote"
        DISMISS = "dismiss"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    item_type = models.CharField(max_length=30)
    item_id = models.CharField(max_length=64)
    date = models.DateTimeField(null=True, default=timezone.now)
    action = models.CharField(max_length=8, choices=Action, default=Action.VIEW)
    imported = models.BooleanField(default=False)  # Imported impressions never expire.

    objects = ImpressionQuerySet.as_manager()

    class Meta:
        db_table = "item_impression"
        indexes = [
            models.Index(fields=["user", "item_type", "item_id"]),
            models.Index(fields=["user"], condition=models.Q(action="dismiss"), name="recommender_dismissals"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} {self.action} {self.item_type} {self.item_id}"


class Unlogged(models.Model):
    """A member who has turned logging off."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.user_id)


class ListKey(NamedTuple):
    """A user's list or anyone's, for the site or one scope; or the items related to the item `about`."""

    kind: str
    user: str = ""
    scope: str = ""
    about: str = ""

    def __str__(self) -> str:
        return "\t".join(self)

    def row(self, **columns: Any) -> "PickList":
        return PickList(key=str(self), kind=self.kind, user_id=self.user or None, **columns)


class Entry(NamedTuple):
    """One pick as a list stores it."""

    item: str
    reason: str = ""
    because: str = ""  # The viewed item that the reason names,
    because_kind: str = ""  # and its kind, if that is not the list's.

    def names(self, list_kind: str, kind: str, item: str) -> bool:
        return (self.because_kind or list_kind, self.because) == (kind, item)


class PickListQuerySet(models.QuerySet["PickList"]):
    def want(self) -> None:
        """Have the worker write these again. They are shown as they are meanwhile."""
        self.update(wanted=timezone.now())

    def want_keys(self, keys: list[ListKey]) -> None:
        """As `want`, for lists that may not exist yet."""
        now = timezone.now()
        rows = [key.row(wanted=now) for key in keys]
        PickList.objects.bulk_create(rows, update_conflicts=True, update_fields=["wanted"], unique_fields=["key"])


class PickList(models.Model):
    """Ranked items with spares. A list is one row, so it is always replaced whole."""

    key = models.CharField(max_length=255, primary_key=True)  # A ListKey.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=30)
    method = models.CharField(max_length=30, blank=True)
    written = models.DateTimeField(null=True)
    wanted = models.DateTimeField(null=True)
    shown = models.DateTimeField(null=True)  # When the user's latest visit to it began.
    entries = models.JSONField(default=list)  # Each is an `Entry`.
    vectors = models.BinaryField(default=b"")  # See `recommender.tastes`.

    objects = PickListQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["wanted"], condition=models.Q(wanted__isnull=False), name="recommender_wanted"),
            models.Index(fields=["kind", "shown"]),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def is_fresh(self) -> bool:
        """Written lately, or about to be."""
        return bool(self.wanted or (self.written and self.written > timezone.now() - VISIT))


class Showing(models.Model):
    """A pick was in front of its user during one visit."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    item_type = models.CharField(max_length=30)
    item_id = models.CharField(max_length=64)
    method = models.CharField(max_length=30, blank=True)
    date = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.item_type} {self.item_id} to {self.user_id}"


class Change(models.Model):
    """Since the last rebuild, an item was saved or deleted or, with no kind, a user removed some of their history."""

    kind = models.CharField(max_length=30, blank=True)
    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"{self.kind or 'user'} {self.key}"


class BuildQuerySet(models.QuerySet["Build"]):
    def current(self) -> "Build | None":
        return self.filter(complete=True).order_by("-pk").first()


class Build(models.Model):
    """One rebuild. The latest that is complete names the model file in use."""

    started = models.DateTimeField(default=timezone.now)
    complete = models.BooleanField(default=False)
    outdated = models.BooleanField(default=False)  # Then the job's next run is a rebuild.
    checksum = models.CharField(max_length=64, blank=True)
    weights = models.JSONField(default=dict)  # By kind, signal and measure.
    experiment = models.ForeignKey(Experiment, models.PROTECT, null=True, related_name="+")
    # The lists that these rows, and all before them, affect have been written or marked as wanted.
    last_impression = models.BigIntegerField(default=0)
    last_change = models.BigIntegerField(default=0)

    objects = BuildQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Build {self.pk}"


def method_for(user: str, experiment: Experiment | None) -> str:
    """Lists that are for anyone are in no experiment."""
    return experiment.method_for(user) if experiment and user else conf.method()
