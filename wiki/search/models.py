from django.db import models

from wiki.groups.models import Group, ScopedQuerySet
from wiki.pages.models import Page
from wiki.resources.models import Resource
from wiki.threads.models import Post


class SearchEntryQuerySet(ScopedQuerySet["SearchEntry"]):
    pass


class SearchEntry(models.Model):
    """The terms of one post, page or resource. A migration adds the database's full-text index over them.

    On SQLite that index is kept by triggers, which a later migration that rebuilds this table must create again.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    post = models.OneToOneField(Post, models.CASCADE, null=True, related_name="search_entry")
    page = models.OneToOneField(Page, models.CASCADE, null=True, related_name="search_entry")
    resource = models.OneToOneField(Resource, models.CASCADE, null=True, related_name="search_entry")
    title = models.TextField()
    body = models.TextField()

    objects = SearchEntryQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title


class FullText(models.Model):
    """SQLite's FTS5 table. Comparing its own column with a query searches it."""

    entry = models.OneToOneField(
        SearchEntry, models.DO_NOTHING, primary_key=True, db_column="rowid", related_name="full_text"
    )
    query = models.TextField(db_column="wiki_fulltext")
    rank = models.FloatField()

    class Meta:
        managed = False
        db_table = "wiki_fulltext"

    def __str__(self) -> str:
        return f"Index of entry {self.pk}"
