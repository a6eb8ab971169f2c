from django.db import models

from recommender.contrib.wiki.tables import LOOSE
from wiki.models import Group, Thread


class SimilarGroup(models.Model):
    """A member's MinHash score for a group is the sum of its scores here, over the groups that they have joined."""

    group = models.ForeignKey(Group, related_name="+", **LOOSE)
    other = models.ForeignKey(Group, related_name="similar_to", db_index=False, **LOOSE)
    score = models.FloatField()

    def __str__(self) -> str:
        return f"{self.other_id} is like {self.group_id}"


class PopularThread(models.Model):
    """A recent thread whose audience is so many standard deviations above its group's mean."""

    thread = models.OneToOneField(Thread, primary_key=True, related_name="+", **LOOSE)
    group = models.ForeignKey(Group, related_name="+", **LOOSE)
    deviations = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return str(self.thread_id)


class RisingThread(models.Model):
    thread = models.OneToOneField(Thread, primary_key=True, related_name="rising", **LOOSE)
    chance = models.FloatField()  # Of ending up among its group's most popular.
    people = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.thread_id)


class Tip(models.Model):
    """Threads with this trait have drawn more people in the group, by the share `gain`."""

    group = models.ForeignKey(Group, related_name="+", **LOOSE)
    trait = models.CharField(max_length=20)
    word = models.TextField(blank=True)
    gain = models.FloatField()

    def __str__(self) -> str:
        return f"{self.trait} {self.word}"


class DraftForecast(models.Model):
    """The site's `recommender.engine.popularity.draft.DraftModel`. There is one row, or none if it is not proven."""

    model = models.JSONField()

    def __str__(self) -> str:
        return "Forecast for drafts"
