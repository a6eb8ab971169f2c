from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from media_jobs.descriptions.retries import retry_unmatched
from media_jobs.sources.models import Source
from wiki.accounts.access import is_admin
from wiki.core.types import User


@transaction.atomic
def save_source(user: User, source: Source) -> None:
    if not is_admin(user):
        raise PermissionDenied
    if not source.pk:
        source.position = Source.objects.aggregate(last=Max("position", default=0))["last"] + 1
    source.changed, source.trouble = timezone.now(), ""
    source.save()
    retry_unmatched()


@transaction.atomic
def import_sources(user: User, sources: list[Source]) -> None:
    """Each replaces the source of its name, and keeps that one's key if the host is the same."""
    for place, source in enumerate(sources):
        namesakes = Source.objects.filter(name=source.name).exclude(pk__in=[done.pk for done in sources[:place]])
        if old := namesakes.first():
            source.pk, source.position = old.pk, old.position
            source.api_key = source.api_key or (old.api_key if old.owns(source.url) else "")
        if source.api_key_parameter and not source.api_key:
            source.enabled = False  # Its refusals would defer every file.
        save_source(user, source)
