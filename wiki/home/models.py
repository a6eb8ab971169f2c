from django.conf import settings
from django.db import models


class Departure(models.Model):
    """An account that is closed, and whose rows are still being deleted."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    erase_posts = models.BooleanField()

    def __str__(self) -> str:
        return f"Departure of {self.pk}"
