from django.conf import settings
from django.db import models

from wiki.pages.models import Page
from wiki.resources.models import Resource
from wiki.threads.models import Thread


class Departure(models.Model):
    """An account that is closed, and whose rows are still being deleted."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    erase_posts = models.BooleanField()

    def __str__(self) -> str:
        return f"Departure of {self.pk}"


class Bookmark(models.Model):
    """A thread, a page or a file that a member wants to find again. Nobody else sees it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, null=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    resource = models.ForeignKey(Resource, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", kind], name=f"wiki_one_{kind}_bookmark")
            for kind in ("thread", "page", "resource")
        ]

    def __str__(self) -> str:
        return str(self.item)

    @property
    def item(self) -> Thread | Page | Resource | None:
        return self.thread or self.page or self.resource
