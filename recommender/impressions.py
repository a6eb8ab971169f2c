from datetime import datetime
from typing import Any

from django.db.models import Model
from django.utils import timezone

from recommender.models import Impression
from recommender.registry import kind_of


def log_view(user: Any, item: Model, action: str = Impression.Action.VIEW, at: datetime | None = None) -> None:
    Impression.objects.create(
        user_id=user.pk, item_type=kind_of(item).name, item_id=str(item.pk), action=action, date=at or timezone.now()
    )
