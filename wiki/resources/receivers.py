from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from wiki import hooks, signals
from wiki.pages import links
from wiki.pages.models import Page
from wiki.resources import artwork, progress, storage
from wiki.resources.models import Resource
from wiki.resources.trash import remove_after_commit

hooks.personal_data.append(progress.personal_data)


@receiver(signals.files_changed, dispatch_uid="wiki.refresh_embeds")
def refresh_embeds(page: Page, **kwargs: Any) -> None:
    links.files_came_or_went(page)


@receiver(post_delete, sender=Page, dispatch_uid="wiki.remove_page_files")
def remove_page_files(instance: Page, **kwargs: Any) -> None:
    remove_after_commit(storage.root(instance.pk))  # Never a server folder.


@receiver(post_delete, sender=Resource, dispatch_uid="wiki.remove_resource_files")
def remove_resource_files(instance: Resource, **kwargs: Any) -> None:
    remove_after_commit(storage.trashed(instance.pk), artwork.folder_of(instance.pk))
