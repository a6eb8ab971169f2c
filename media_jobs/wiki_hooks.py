from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from media_jobs.descriptions.backlog import list_folder
from wiki import hooks, signals
from wiki.models import Page

hooks.add_urls("media_jobs.urls")
hooks.add_link("admin", "media_jobs:sources", _("Description sources"))
hooks.fill_slot("folder", "media_jobs/lookup_switch.html")
hooks.fill_slot("description", "media_jobs/lookup_state.html")


@receiver(signals.folder_visited, dispatch_uid="media_jobs.list_folder")
def folder_visited(page: Page, folder: str, **kwargs: Any) -> None:
    list_folder(page.pk, folder)
