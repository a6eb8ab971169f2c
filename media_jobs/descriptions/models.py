from django.db import models
from django.utils.translation import gettext_lazy as _

from wiki.models import Page, Resource


class LookupSwitch(models.Model):
    """Whether a page's file names may go to outside sites. With no row, nobody has been asked, and they may not."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="lookup_switch")
    on = models.BooleanField()

    def __str__(self) -> str:
        return f"Look-ups {'on' if self.on else 'off'}"


class Lookup(models.Model):
    """What came of looking a file up. A file with no description and no row is still waiting."""

    class State(models.TextChoices):
        MATCHED = "matched", _("Matched")
        NOT_FOUND = "not_found", _("No source knows this file.")
        DEFERRED = "deferred", _("A source did not answer. It will be asked again.")
        OFF = "off", _("Look-ups are off for this page.")

    resource = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="lookup")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    source_name = models.CharField(max_length=100, blank=True)
    url = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.state
