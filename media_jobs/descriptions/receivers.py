from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.actions import retry_beside
from media_jobs.descriptions.models import Lookup
from wiki import signals
from wiki.models import Page, Resource
from wiki.resources.descriptions import summary


@receiver(signals.folder_visited, dispatch_uid="media_jobs.list_folder")
def folder_visited(page: Page, folder: str, shown: list[Resource] | None = None, **kwargs: Any) -> None:
    if shown and not backlog.any_waiting([resource.pk for resource in shown]):
        return  # A large folder is not searched at every view.
    if backlog.list_folder(page.pk, folder) and backlog.untried().filter(page=page, folder=folder).exists():
        run_soon("descriptions")


@receiver(post_save, sender=Resource, dispatch_uid="media_jobs.resource_saved")
def resource_saved(instance: Resource, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if created:
        retry_beside(instance)
    elif "description" in (update_fields or ()) and (lookup := Lookup.objects.filter(pk=instance.pk).first()):
        lookup.resource = instance
        if lookup.opening and not lookup.is_credited:  # Rewritten or emptied: the match was wrong.
            outcomes.drop_poster(instance)


@receiver(signals.credit_wanted, dispatch_uid="media_jobs.credit_wanted")
def credit_wanted(resource: Resource, **kwargs: Any) -> dict[str, str]:
    lookup = getattr(resource, "lookup", None) if resource.description else None
    return {name: getattr(lookup, name) for name in outcomes.CREDIT} if lookup and lookup.is_credited else {}


@receiver(signals.credit_imported, dispatch_uid="media_jobs.credit_imported")
def credit_imported(resource: Resource, credit: dict[str, str], **kwargs: Any) -> None:
    values = {name: credit.get(name, "")[: getattr(Lookup, name).field.max_length] for name in outcomes.CREDIT}
    if not values["url"].startswith(("https://", "http://")):
        values["url"] = ""
    state = Lookup.State.CHOSEN if resource.described_by_person else Lookup.State.MATCHED
    opening = summary(resource.description)[: outcomes.OPENING]
    Lookup(pk=resource.pk, state=state, name=resource.name, opening=opening, **values).save()
