from django.db import models

from wiki.threads.models import Attachment


class Unindexed(models.Model):
    """An item that has changed, come or gone since the search index read it. The row is written with the change."""

    kind = models.CharField(max_length=10)  # A key of `wiki.search.sources.SOURCES`.
    item_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.kind} {self.item_id}"


class AttachmentText(models.Model):
    """The words inside a post's attachment. It is empty if there are none that can be read."""

    attachment = models.OneToOneField(Attachment, models.CASCADE, primary_key=True, related_name="extracted")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.attachment_id)
