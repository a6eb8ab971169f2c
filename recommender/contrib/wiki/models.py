from django.db import models

from recommender.contrib.wiki.discover import models as discover  # noqa: F401
from recommender.contrib.wiki.insights import models as insights  # noqa: F401


class Imported(models.Model):
    """What `import_csv` has made, so that a second run adds nothing and real accounts are never taken over."""

    source = models.CharField(max_length=64, blank=True)  # A digest of the folder; empty for users and groups.
    kind = models.CharField(max_length=30)
    key = models.TextField()
    made_id = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "kind", "key"], name="recommender_imported_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
