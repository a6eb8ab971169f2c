from datetime import datetime
from typing import Any

from django.db.models import Model
from django.dispatch import receiver

from recommender.contrib.wiki import kinds  # noqa: F401  Registers them.
from recommender.impressions import log_view
from wiki import hooks, signals

hooks.fill_slot("home", "recommender_wiki/home.html")
hooks.fill_slot("group_aside", "recommender_wiki/group_aside.html")


@receiver(signals.interacted, dispatch_uid="recommender.log")
def log(user: Any, item: Model, action: str, at: datetime | None = None, **kwargs: Any) -> None:
    log_view(user, item, action, at)
