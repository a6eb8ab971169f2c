from django.db import models
from django.utils.translation import gettext_lazy as _

from wiki.core.addresses import address
from wiki.models import Page, Resource

LONGEST_TITLE = 300
LONGEST_LABEL = 100


class Work(models.Model):
    """A film, show, album or book, whatever files it is kept in."""

    class Kind(models.TextChoices):
        FILM = "film", _("Film")
        SHOW = "tv", _("Show")
        ALBUM = "album", _("Album")
        AUDIOBOOK = "audiobook", _("Audiobook")
        BOOK = "book", _("Book")
        COMIC = "comic", _("Comic")
        OTHER = "other", _("Other")

    # The first part. It gives the work its address, so a link outlasts any regrouping.
    lead = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=LONGEST_TITLE)
    sort_title = models.CharField(max_length=LONGEST_TITLE)
    year = models.PositiveSmallIntegerField(default=0)  # Zero if unknown, which sorts alike in every database.
    creator = models.CharField(max_length=LONGEST_TITLE, blank=True)
    sort_creator = models.CharField(max_length=LONGEST_TITLE, blank=True)
    added = models.DateTimeField()  # When its newest part came.
    length = models.PositiveIntegerField(default=1)  # Its parts, not counting further versions and extras.
    cover = models.ForeignKey(Resource, models.SET_NULL, null=True, related_name="+")  # The file that has its picture.
    words = models.TextField()  # Its title, creators and series, as `sortable` folds them.
    summary = models.TextField(blank=True)
    digest = models.CharField(max_length=16)  # Of all this and its parts and labels, to tell what has changed.

    class Meta:
        indexes = [
            models.Index(fields=["page", "sort_title", "lead", "kind", "year", "words"], name="work_by_title"),
            models.Index(fields=["page", "added", "lead"], name="work_by_date"),
            models.Index(fields=["page", "year", "lead"], name="work_by_year"),
            models.Index(fields=["page", "sort_creator", "sort_title", "lead"], name="work_by_creator"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("media_jobs:work", self.pk)

    @property
    def is_read(self) -> bool:
        return self.kind in READ_KINDS


READ_KINDS = (Work.Kind.BOOK, Work.Kind.COMIC)


class Part(models.Model):
    """A file's place in its work. Versions of one episode or film share a `position`, and extras have none."""

    resource = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="part")
    work = models.ForeignKey(Work, models.CASCADE, related_name="parts")
    position = models.PositiveIntegerField(null=True)
    division = models.PositiveIntegerField(null=True)  # The season or disc.
    number = models.PositiveIntegerField(null=True)
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)

    def __str__(self) -> str:
        return self.title or self.resource.title


class Label(models.Model):
    """Something that works of one library have in common."""

    class Kind(models.TextChoices):
        GENRE = "genre", _("Genre")
        CREATOR = "creator", _("Creator")
        SERIES = "series", _("Series")

    work = models.ForeignKey(Work, models.CASCADE, related_name="labels")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=LONGEST_LABEL)
    key = models.CharField(max_length=LONGEST_LABEL)  # The name without case or accents.

    class Meta:
        indexes = [models.Index(fields=["page", "kind", "key", "work"], name="label_works")]

    def __str__(self) -> str:
        return self.name


class Shelf(models.Model):
    """A library's totals and the choices in its filters, which are too slow to count for each view."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="+")
    size = models.PositiveIntegerField(default=0)
    loose_files = models.PositiveIntegerField(default=0)  # Photos, notes and such, which belong to no work.
    choices = models.JSONField(default=dict)  # Lists of values, by filter.

    def __str__(self) -> str:
        return f"{self.size} works"


class FileFacts(models.Model):
    """What a file's name, tags and sidecars say, so that a library is regrouped without opening its files."""

    resource = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=16)  # Of the path and times that they were read from.
    facts = models.JSONField()

    def __str__(self) -> str:
        return self.stamp


class LibraryChange(models.Model):
    """A page's works are out of date while it has such a row. Writers only add rows, and so never wait."""

    page_pk = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"Page {self.page_pk} has changed"
