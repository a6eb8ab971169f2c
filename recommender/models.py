from django.conf import settings
from django.db import models
from django.utils import timezone


class Impression(models.Model):
    """One view of an item, or a stronger sign of interest. A visitor's has no user."""

    class Action(models.TextChoices):
        VIEW = "view"
        COMMENT = "comment"
        POST = "post"
        VOTE = "vote"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    item_type = models.CharField(max_length=30)
    item_id = models.CharField(max_length=64)
    date = models.DateTimeField(null=True, default=timezone.now)
    action = models.CharField(max_length=8, choices=Action, default=Action.VIEW)
    imported = models.BooleanField(default=False)  # Imported impressions never expire.

    class Meta:
        db_table = "item_impression"
        indexes = [models.Index(fields=["user", "item_type", "item_id"])]

    def __str__(self) -> str:
        return f"{self.user_id} {self.action} {self.item_type} {self.item_id}"


class PickList(models.Model):
    """The best items of one kind for one reader, with spares. With no user, it is what is popular."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=30)
    scope = models.CharField(max_length=64, blank=True)  # Empty for the whole site.
    version = models.PositiveIntegerField()
    item_ids = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["user", "kind", "scope"]), models.Index(fields=["version"])]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id or 'everyone'}"


class Build(models.Model):
    """One rebuild. The latest that is complete names the model files and the lists in use."""

    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Build {self.pk}"
