"""Reads the lists that the job wrote, and checks them against today's access."""

from typing import Any

from django.db.models import F, Model, Q, QuerySet

from recommender.models import Build, Impression, PickList
from recommender.registry import Kind, kinds

NEWEST_CONSIDERED = 200


def picks_for(user: Any, kind_name: str, scope: Any = "", count: int = 3) -> list[Model]:
    """The user's own picks, then popular items, then the newest, until there are `count`."""
    kind = kinds[kind_name]
    offered = kind.offered_to(user)
    if scope:
        offered = offered.filter(**{kind.scope_field: scope})
    picks = _first(count, user, kind, offered, _stored_ids(user, kind, scope))
    if len(picks) < count:
        newest = offered.exclude(pk__in=[pick.pk for pick in picks]).order_by("-pk").values_list("pk", flat=True)
        picks += _first(count - len(picks), user, kind, offered, [str(pk) for pk in newest[:NEWEST_CONSIDERED]])
    return picks


def _stored_ids(user: Any, kind: Kind, scope: Any) -> list[str]:
    version = Build.objects.filter(complete=True).order_by("-pk").values("pk")[:1]
    lists = PickList.objects.filter(Q(user=user.pk) | Q(user=None), kind=kind.name, scope=scope, version=version)
    own_first = lists.order_by(F("user").asc(nulls_last=True)).values_list("item_ids", flat=True)
    return list(dict.fromkeys(item_id for item_ids in own_first for item_id in item_ids))


def _first(count: int, user: Any, kind: Kind, offered: QuerySet, ids: list[str]) -> list[Model]:
    if user.is_authenticated and not kind.is_scope:
        viewed = Impression.objects.filter(user=user, item_type=kind.name, item_id__in=ids)
        seen = set(viewed.values_list("item_id", flat=True))
        ids = [item_id for item_id in ids if item_id not in seen]
    items = {str(item.pk): item for item in offered.filter(pk__in=ids)}
    return [items[item_id] for item_id in ids if item_id in items][:count]
