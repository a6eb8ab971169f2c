from django.conf import settings
from django.db import models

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
