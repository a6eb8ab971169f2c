import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

METHOD_NAMES = {
    "blend": _("Blend"),
    "popular": _("Most viewed"),
    "minhash": _("MinHash"),
    "hash2vec": _("Hash2Vec"),
    "tfidf": _("TF-IDF"),
}


def new_salt() -> str:
    return secrets.token_hex(8)


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def unfinished(self) -> Self:
        return self.filter(ended=None)


class Experiment(models.Model):
    methods = models.JSONField()
    days = models.PositiveSmallIntegerField()
    salt = models.CharField(max_length=16, default=new_salt)
    started = models.DateTimeField(null=True)  # When every member first had lists by their own method.
    ended = models.DateTimeField(null=True)

    objects = ExperimentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                models.ExpressionWrapper(models.Q(ended=None), models.BooleanField()),
                condition=models.Q(ended=None),
                name="recommender_one_experiment",
            )
        ]

    def __str__(self) -> str:
        return " · ".join(str(METHOD_NAMES[method]) for method in self.methods)

    def method_for(self, user: str) -> str:
        """Assign a member to a method. It is as good as a draw, but the same every time."""
        draw = hashlib.blake2b(user.encode(), digest_size=8, key=self.salt.encode()).digest()
        return self.methods[int.from_bytes(draw) % len(self.methods)]

    @property
    def due(self) -> datetime | None:
        return self.started and self.started + timedelta(days=self.days)

    @property
    def ran_its_course(self) -> bool:
        return self.due is not None and (self.ended or timezone.now()) >= self.due
