from datetime import datetime
from typing import Any

from django.db.models import Model
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from recommender.contrib.wiki import imported_views, personal, side_files
from recommender.contrib.wiki import progress as progress_receivers  # noqa: F401
from recommender.experiments.models import Experiment
from recommender.history import log_view
from recommender.models import PickList
from recommender.registry import kinds
from wiki import hooks, signals
from wiki.models import Membership, Page, Post, Resource

for slot in ("head", "home_picks", "home_aside", "directory", "group_aside", "item_aside"):
    hooks.fill_slot(slot, f"recommender_wiki/{slot}.html")
hooks.fill_slot("group_aside", "recommender_wiki/similar_groups.html")
hooks.fill_slot("group_tabs", "recommender_wiki/insights_tab.html")
hooks.fill_slot("new_thread", "recommender_wiki/advice.html")
hooks.api_routers.append("recommender.contrib.wiki.api.router")
hooks.digest_sections.append(personal.digest_sections)
hooks.personal_data.append(personal.personal_data)
hooks.add_urls("recommender.contrib.wiki.urls")
hooks.add_link("main", "recommender_wiki:discover", _("Discover"))
hooks.add_link("admin", "recommender_wiki:record", _("Recommender"))
hooks.add_link("admin", "recommender_wiki:experiments", _("Experiments"))
hooks.hide_until_used("recommender_wiki:experiments", Experiment.objects.exists)
hooks.place_under("recommender_wiki:experiments", "recommender_wiki:experiment")
hooks.add_link("account", "recommender:history", _("Your history"))
signals.views_imported.connect(imported_views.store, dispatch_uid="recommender.import")


@receiver(signals.interacted, dispatch_uid="recommender.log")
def log(user: Any, item: Model, action: str, at: datetime | None = None, **kwargs: Any) -> None:
    log_view(user, item, action, at)


@receiver(post_save, sender=Post, dispatch_uid="recommender.opening")
def opening_saved(instance: Post, **kwargs: Any) -> None:
    if instance.number == 0:
        kinds["thread"].note_change(instance.thread_id)


@receiver(signals.thread_moved, dispatch_uid="recommender.moved")
def thread_moved(thread: Model, **kwargs: Any) -> None:
    kinds["thread"].note_change(thread.pk)


@receiver(post_save, sender=Resource, dispatch_uid="recommender.files")
def resource_saved(instance: Resource, **kwargs: Any) -> None:
    """A folder takes its files to the trash without saving them, and a film makes artwork of its namesake."""
    if instance.is_folder and instance.trashed:
        affected = Resource.with_trash.filter(trashed_with=instance)
    else:
        affected = side_files.pictures_of(instance)
    kinds["resource"].note_changes(affected.values_list("pk", flat=True))


@receiver(signals.page_came_or_went, dispatch_uid="recommender.files")
def page_came_or_went(page: Page, **kwargs: Any) -> None:
    kinds["resource"].note_changes(Resource.with_trash.filter(page=page, trashed=None).values_list("pk", flat=True))


@receiver([post_save, post_delete], sender=Membership, dispatch_uid="recommender.membership")
def membership_changed(instance: Membership, **kwargs: Any) -> None:
    PickList.objects.filter(user=instance.user_id).want()
