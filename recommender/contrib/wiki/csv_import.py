"""Loads activity files as open groups, items, members and impressions."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.text import Truncator

from recommender import imported
from recommender.activity_files import DEFAULT_GROUP, Activity, ActivityError, Item
from recommender.contrib.wiki.models import Imported
from wiki.groups.models import JoinRule
from wiki.models import Group, Membership, Page, Post, Resource, Revision, Thread
from wiki.resources.storage import LONGEST_NAME

BATCH = 2000

Ids = dict[str, Any]


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def title_of(item: Item, longest: int) -> str:
    return Truncator(" ".join((item.title or item.text[:80]).split()) or f"Untitled {item.id}").chars(longest)


class CsvImport:
    def __init__(self, folder: Path, activity: Activity, kind: str, report: Callable[[str], None]) -> None:
        self.source = hashlib.sha256(bytes(folder.resolve())).hexdigest()
        self.items = {item.id: item._replace(group=item.group or DEFAULT_GROUP) for item in activity.items}
        self.events, self.kind, self.report = activity.events, kind, report

    @transaction.atomic
    def run(self) -> None:
        authors = [(item.author, item.id) for item in self.items.values() if item.author]
        active = authors + [(event.user, event.item) for event in self.events]
        self.users = self._once("", "member", get_user_model(), (user for user, _ in active), self._make_users)
        self.groups = self._once("", "group", Group, (item.group for item in self.items.values()), self._make_groups)
        if self.kind == "thread":
            item_ids = self._once(self.source, "thread", Thread, self.items, self._make_threads)
        else:
            item_ids = self._once(self.source, "resource", Resource, self.items, self._make_resources)
        item_ids = {key: str(pk) for key, pk in item_ids.items()}
        new = imported.add(
            imported.Row(self.users[user], self.kind, item_ids[item], moment(at), action)
            for user, item, at, action in self.events
        )
        self.report(f"Added {len(new)} impressions")
        group_of = {item_ids[key]: self.groups[item.group] for key, item in self.items.items()}
        joining = [(self.users[user], item_ids[item]) for user, item in authors] + [(r.user_id, r.item_id) for r in new]
        pairs = dict.fromkeys((user, group_of[item]) for user, item in joining)
        memberships = (Membership(user_id=user, group_id=group, since=None) for user, group in pairs)
        Membership.objects.bulk_create(memberships, BATCH, ignore_conflicts=True)

    def _once(self, source: str, kind: str, model: type[Model], keys: Iterable[str], make: Callable) -> Ids:
        """The pk for each key, calling `make` with those that no earlier run has made."""
        records = Imported.objects.filter(source=source, kind=kind)
        existing = {str(pk): pk for pk in model._default_manager.values_list("pk", flat=True)}
        ids = {key: existing[pk] for key, pk in records.values_list("key", "made_id") if pk in existing}
        new = [key for key in dict.fromkeys(keys) if key not in ids]
        ids |= {key: row.pk for key, row in zip(new, make(new), strict=True)}
        Imported.objects.bulk_create(
            (Imported(source=source, kind=kind, key=key, made_id=ids[key]) for key in new),
            BATCH,
            update_conflicts=True,
            update_fields=["made_id"],
            unique_fields=["source", "kind", "key"],
        )
        self.report(f"Added {len(new)} {kind}s")
        return ids

    def _make_users(self, keys: list[str]) -> list[Any]:
        model, password = get_user_model(), make_password(None)
        field, names = model.USERNAME_FIELD, [f"user{key}" for key in keys]
        if taken := set(names) & set(model._default_manager.values_list(field, flat=True)):
            raise ActivityError(f"The account {min(taken)} exists and was not made by an import. Rename it first.")
        if (longest := max(names, key=len, default="")) and len(longest) > 150:
            raise ActivityError(f"The user_id {longest[4:40]}… is too long for a username.")
        return model._default_manager.bulk_create((model(**{field: name}, password=password) for name in names), BATCH)

    def _make_groups(self, names: list[str]) -> list[Group]:
        return [Group.objects.create(name=name[:100], join_rule=JoinRule.OPEN) for name in names]

    def _make_threads(self, keys: list[str]) -> list[Thread]:
        latest = {event.item: event.at for event in sorted((e for e in self.events if e.at), key=lambda e: e.at or 0)}
        items = [self.items[key] for key in keys]
        threads = [
            Thread(
                group_id=self.groups[item.group],
                author_id=self.users.get(item.author),
                title=title_of(item, 300),
                created=moment(item.created),
                last_activity=moment(latest.get(item.id, item.created)) or timezone.now(),
            )
            for item in items
        ]
        Thread.objects.bulk_create(threads, BATCH)
        posts = (
            Post(thread=thread, number=0, author_id=thread.author_id, text=item.text, created=thread.created)
            for thread, item in zip(threads, items, strict=True)
        )
        Post.objects.bulk_create(posts, BATCH)
        return threads

    def _make_resources(self, keys: list[str]) -> list[Resource]:
        items = [self.items[key] for key in keys]
        pages = {name: self._library(name) for name in dict.fromkeys(item.group for item in items)}
        taken = set(Resource.objects.filter(page__slug="library", folder="").values_list("page", "name"))
        resources = []
        for item in items:
            page, copy = pages[item.group], 1
            name = title = title_of(item, LONGEST_NAME - 10).replace("/", "∕")
            while (page.pk, name) in taken:
                name = f"{title} ({(copy := copy + 1)})"
            taken.add((page.pk, name))
            resource = Resource(page=page, name=name, kind=Resource.Kind.ENTRY, description=item.text)
            resource.author_id, resource.created = self.users.get(item.author), moment(item.created)
            resources.append(resource)
        return Resource.objects.bulk_create(resources, BATCH)

    def _library(self, group: str) -> Page:
        defaults = {"title": "Library", "kind": Page.Kind.MEDIA_LIST, "revision": 1}
        page, created = Page.objects.get_or_create(group_id=self.groups[group], slug="library", defaults=defaults)
        if created:
            Revision.objects.create(page=page, number=1)
        return page
