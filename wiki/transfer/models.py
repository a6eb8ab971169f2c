from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.core import conf
from wiki.core.addresses import address
from wiki.groups.models import Group


class ImportedAccount(models.Model):
    """An account that an import made. The row outlives the account, so that a second run does not bring it back."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest


class ImportedGroup(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    group = models.OneToOneField(Group, models.CASCADE, related_name="+")
    awaits_owner = models.BooleanField(default=False)  # The site had no admin to give it to.

    def __str__(self) -> str:
        return self.digest


class ImportedItem(models.Model):
    """A page, file, thread, post or membership that an import made. The row outlives that too."""

    origin = models.ForeignKey(ImportedGroup, models.CASCADE, related_name="items", db_index=False)
    digest = models.CharField(max_length=64)
    item_id = models.BigIntegerField()
    revision = models.PositiveIntegerField(default=0)  # A page's, as the import left it.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["origin", "digest"], name="wiki_imported_once")]

    def __str__(self) -> str:
        return self.digest


class UploadedExport(models.Model):
    """An export that a member has uploaded to become a group. Its file is kept only until it has been imported."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Importing")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.UUIDField(unique=True)  # From the form, so that sending it twice imports once.
    file_name = models.CharField(max_length=255)
    name = models.CharField(max_length=100, blank=True)  # For the group.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.TextField(blank=True)  # The latest line, or why it failed.
    notes = models.JSONField(default=list)  # What was not carried.
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return address("wiki:import", self.pk)

    @property
    def is_finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    @property
    def file(self) -> Path:
        return conf.data_folder() / ".imports" / str(self.token) / self.file_name
