import uuid

from django.conf import settings
from django.db import models


class Book(models.Model):
    public = models.BooleanField(default=False)
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL)

    def __str__(self) -> str:
        return f"Book {self.pk}"


class Recipe(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    book = models.ForeignKey(Book, models.CASCADE)
    title = models.CharField(max_length=100)
    method = models.TextField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/recipes/{self.pk}/"
