from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes, retries
from media_jobs.descriptions.models import Lookup
from wiki import signals
from wiki.models import Page, Resource
from wiki.resources.models import LONGEST_DESCRIPTION

State = Lookup.State


@receiver(signals.folder_visited, dispatch_uid="media_jobs.list_folder")
def folder_visited(page: Page, folder: str, shown: list[Resource] | None = None, **kwargs: Any) -> None:
    if shown and not backlog.any_waiting([resource.pk for resource in shown]):
        return  # A large folder is not searched at every view.
    if backlog.list_folder(page.pk, folder) and backlog.untried().filter(page=page, folder=folder).exists():
        run_soon("descriptions")


@receiver(post_save, sender=Resource, dispatch_uid="media_jobs.resource_saved")
def resource_saved(instance: Resource, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Whatever changes files also sends `files_changed`, which starts the job."""
    changed = update_fields or frozenset()
    if "description" in changed:
        _check_credit(instance)
        return
    rewritten = "modified" in changed
    if rewritten and instance.medium not in ("video", "image"):  # Nothing is read from those.
        _forget_old_content(instance)
    if retries.is_sidecar(instance.name):
        is_news = rewritten or (created and not instance.trashed)
        retries.mark_beside(instance.page_id, instance.folder, instance.name, even_rejected=is_news)


def _check_credit(resource: Resource) -> None:
    if lookup := Lookup.objects.filter(pk=resource.pk).first():
        lookup.resource = resource
        if lookup.taken and not lookup.is_credited:  # Rewritten or emptied: the match was wrong.
            outcomes.drop_poster(resource)


def _forget_old_content(resource: Resource) -> None:
    """Words that were taken out of a text leave its description, and so search, without waiting for the job."""
    lookup = Lookup.objects.filter(pk=resource.pk).exclude(state=State.REJECTED)
    if resource.medium == "text" and lookup.filter(state=State.LOCAL, resource__described_by_person=False).exists():
        resource.description = ""
        resource.save(update_fields=["description"])
    retries.mark(lookup)


@receiver(signals.credit_wanted, dispatch_uid="media_jobs.credit_wanted")
def credit_wanted(resource: Resource, **kwargs: Any) -> dict[str, str]:
    """Where the description came from, so that a copy's is treated as the original's is."""
    lookup = Lookup.of(resource)
    if not resource.description:
        return {"rejected": lookup.rejected, "work": lookup.work} if lookup.rejected else {}
    if not lookup.is_credited:
        return {"state": lookup.state} if lookup.state == State.LOCAL and not resource.described_by_person else {}
    credit = {name: getattr(lookup, name) for name in (*outcomes.CREDIT, "taken", "work", "state")}
    return credit | {"poster": "yes" if lookup.has_poster else ""}


@receiver(signals.credit_imported, dispatch_uid="media_jobs.credit_imported")
def credit_imported(resource: Resource, credit: dict[str, str], **kwargs: Any) -> None:
    place = Lookup.place_of(resource)
    if credit.get("state") == State.LOCAL:
        Lookup(pk=resource.pk, state=State.LOCAL, **place).save()
        return
    values = {
        name: credit.get(name, "")[: getattr(Lookup, name).field.max_length] for name in (*outcomes.CREDIT, "work")
    }
    if rejected := credit.get("rejected", "")[: Lookup.rejected.field.max_length]:
        Lookup(pk=resource.pk, state=State.REJECTED, rejected=rejected, work=values["work"], **place).save()
        return
    if not values["url"].startswith(("https://", "http://")):
        values["url"] = ""
    is_chosen = resource.described_by_person and credit.get("state", State.CHOSEN) == State.CHOSEN
    Lookup(
        pk=resource.pk,
        state=State.CHOSEN if is_chosen else State.MATCHED,
        taken=credit.get("taken", "")[:LONGEST_DESCRIPTION] or resource.description,
        has_poster=bool(credit.get("poster")),
        **values,
        **place,
    ).save()
