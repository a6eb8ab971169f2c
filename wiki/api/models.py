import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.accounts.models import digest
from wiki.core.types import User

USE_NOTED_EVERY = timedelta(minutes=10)


class Token(models.Model):
    """A personal key. Only its digest is kept, and deleting the row revokes it."""

    class Scope(models.TextChoices):
        READ = "read", _("Read through the API")
        WRITE = "write", _("Read and write through the API")
        FEEDS = "feeds", _("Read Atom feeds only")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(_("what is it for?"), max_length=100)
    scope = models.CharField(_("it may"), max_length=5, choices=Scope, default=Scope.READ)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str, scope: str) -> str:
        secret = f"wp_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, scope=scope, digest=digest(secret))
        return secret

    @classmethod
    def use(cls, secret: str, *scopes: str) -> "Token | None":
        token = cls.objects.select_related("user").filter(digest=digest(secret), scope__in=scopes).first()
        if token is None or not token.user.is_active:
            return None
        if not token.last_used or token.last_used + USE_NOTED_EVERY < timezone.now():
            cls.objects.filter(pk=token.pk).update(last_used=timezone.now())
        return token
