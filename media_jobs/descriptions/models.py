from django.db import models
from django.utils.translation import gettext_lazy as _

from media_jobs.descriptions.likeness import draws_on
from wiki.core.shown import fingerprint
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
        WAITING = "waiting", _("Looking for a description…")
        LOCAL = "local", _("From the file itself, or one beside it.")
        MATCHED = "matched", _("Matched")
        CHOSEN = "chosen", _("Chosen by an editor")
        UNSURE = "unsure", _("No match is certain. An editor can choose one.")
        REJECTED = "rejected", _("An editor has turned down every match.")
        NOT_FOUND = "not_found", _("No source knows this file.")
        DEFERRED = "deferred", _("A source did not answer. It will be asked again.")
        OFF = "off", _("Look-ups are off for this page.")

    resource = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="lookup")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    work = models.CharField(max_length=300, blank=True, db_index=True)  # Shared by a show's episodes.
    candidates = models.JSONField(default=list)  # Packed scores, the best first.
    is_episode_plot = models.BooleanField(default=False)  # From the episode's own sidecar, which it may leave behind.
    has_poster = models.BooleanField(default=False)
    poster_url = models.TextField(blank=True)  # Of a poster that could not be had, and is asked for again when due.
    poster_due = models.DateTimeField(null=True, blank=True, db_index=True)
    # Set while an editor's "None of these" stands, to the fingerprint of the description that it removed. No source is
    # then asked, and a sidecar counts only if it says something else.
    rejected = models.CharField(max_length=16, blank=True)

    # Where the file was then. A new name or place gets a new try.
    page_pk = models.BigIntegerField(default=0)
    folder = models.TextField(blank=True)
    name = models.CharField(max_length=255, blank=True)

    # The credit is a copy, so that it outlives its source.
    title = models.CharField(max_length=300, blank=True)
    url = models.TextField(blank=True)
    source_name = models.CharField(max_length=100, blank=True)
    attribution = models.CharField(max_length=300, blank=True)
    licence = models.CharField(max_length=100, blank=True)
    taken = models.TextField(blank=True)  # The source's text, before anybody edited it.

    def __str__(self) -> str:
        return self.state

    @classmethod
    def of(cls, resource: Resource) -> "Lookup":
        """The file's row, or else a blank one that is not saved."""
        return getattr(resource, "lookup", None) or cls(pk=resource.pk)

    @staticmethod
    def place_of(resource: Resource) -> dict[str, int | str]:
        return {"page_pk": resource.page_id, "folder": resource.folder, "name": resource.name}

    @staticmethod
    def shown_of(resource: Resource) -> str:
        """Stand for all that a choice on the Matches page would replace."""
        return fingerprint(resource.description, resource.described_by_person, Lookup.of(resource).rejected)

    @property
    def is_credited(self) -> bool:
        """Whether the description is still the source's text, edited or not."""
        return bool(self.taken) and draws_on(self.resource.description, self.taken)
