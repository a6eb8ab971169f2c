from django.db import models
from django.utils import timezone

from recommender.contrib.wiki.tables import LOOSE
from wiki.models import Group


class Readership(models.Model):
    """A group's views, as counts alone."""

    group = models.OneToOneField(Group, primary_key=True, related_name="+", **LOOSE)
    days = models.JSONField()  # Pairs of a date's ordinal and its views.
    top = models.JSONField()  # For each period with views, the most viewed items as [kind, id, views].

    def __str__(self) -> str:
        return str(self.group_id)


class Appraisal(models.Model):
    """The latest `recommender.engine.backtest.Backtest` of a kind."""

    kind = models.CharField(max_length=30, primary_key=True)
    lists = models.PositiveIntegerField()
    ours = models.FloatField()
    most_viewed = models.FloatField()
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind

    @property
    def best(self) -> float:
        return max(self.ours, self.most_viewed)
