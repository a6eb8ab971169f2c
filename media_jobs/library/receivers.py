from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.models import Run
from jobrunner.runs import enqueue
from media_jobs.library.models import LibraryChange
from wiki import signals
from wiki.models import Page, Resource


@receiver([signals.files_changed, signals.page_edited, signals.page_came_or_went], dispatch_uid="media_jobs.library")
def page_changed(page: Page, **kwargs: Any) -> None:
    """A page's kind and title count too, as the title may say that its sound files are books."""
    if Page.objects.filter(pk=page.pk, kind=Page.Kind.MEDIA_LIST).exists():
        _note_change(page.pk)


@receiver(post_save, sender=Resource, dispatch_uid="media_jobs.library")
def description_saved(instance: Resource, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if update_fields and "description" in update_fields:
        _note_change(instance.page_id)


def _note_change(page_id: int) -> None:
    LibraryChange.objects.create(page_pk=page_id)
    if not Run.objects.filter(job="library", state=Run.State.QUEUED).exists():
        enqueue("library")
