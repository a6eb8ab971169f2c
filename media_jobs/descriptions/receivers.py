from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.actions import retry
from media_jobs.descriptions.models import Lookup
from wiki import signals
from wiki.models import Page, Resource


@receiver(signals.folder_visited, dispatch_uid="media_jobs.list_folder")
def folder_visited(page: Page, folder: str, shown: list[Resource] | None = None, **kwargs: Any) -> None:
    if shown and not backlog.any_waiting([resource.pk for resource in shown]):
        return  # A large folder is not searched at every view.
    if backlog.list_folder(page.pk, folder) and backlog.untried().filter(page=page, folder=folder).exists():
        run_soon("descriptions")


@receiver(post_save, sender=Resource, dispatch_uid="media_jobs.resource_saved")
def resource_saved(instance: Resource, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if created and instance.name.lower().endswith(backlog.SIDECARS):
        beside = Lookup.objects.filter(resource__page=instance.page_id, resource__folder__startswith=instance.folder)
        if instance.title.lower() not in ("movie", "tvshow", "album", "metadata"):
            beside = beside.filter(resource__name__startswith=f"{instance.title}.")
        retry(beside)
    elif "description" in (update_fields or ()) and (lookup := Lookup.objects.filter(pk=instance.pk).first()):
        lookup.resource = instance
        if lookup.opening and not lookup.is_credited:  # Rewritten or emptied: the match was wrong.
            outcomes.drop_poster(instance)
