"""Loads activity files as open groups, items, members and impressions."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.text import Truncator

from recommender import imported
from recommender.activity_files import DEFAULT_GROUP, Activity, ActivityError, Item
from recommender.contrib.wiki.models import Imported
from recommender.models import Impression
from wiki.core.slugs import free_slug
from wiki.groups.models import JoinRule
from wiki.models import Group, Membership, Page, Post, Resource, Revision, Thread
from wiki.resources.storage import LONGEST_NAME

BATCH = 300
GROUPS_AT_ONCE = 20
IMPRESSIONS_AT_ONCE = 2000
WITHDRAWN_AT_ONCE = 50
UNOPENED = "unopened group"

Ids = dict[str, Any]


def _batches(rows: list[Any], size: int = BATCH) -> Iterator[list[Any]]:
    """SQLite has no queue for its lock, so after each batch the site's writers get as long as the batch took."""
    for start in range(0, len(rows), size):
        started = time.monotonic()
        yield rows[start : start + size]
        if connection.vendor == "sqlite" and start + size < len(rows):
            time.sleep(time.monotonic() - started)


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def title_of(item: Item, longest: int) -> str:
    return Truncator(" ".join((item.title or item.text[:80]).split()) or f"Untitled {item.id}").chars(longest)


class CsvImport:
    def __init__(self, folder: Path, activity: Activity, kind: str, report: Callable[[str], None]) -> None:
        self.source = hashlib.sha256(bytes(folder.resolve())).hexdigest()
        self.items = {item.id: item._replace(group=item.group or DEFAULT_GROUP) for item in activity.items}
        self.events, self.kind, self.report = activity.events, kind, report
        dated = sorted((event for event in self.events if event.at), key=lambda event: event.at or 0)
        self.latest = {event.item: event.at for event in dated}
        self.taken = set(Resource.objects.filter(page__slug="library", folder="").values_list("page", "name"))
        self.libraries: dict[str, Page] = {}
        self.made_items: list[Any] = []

    def run(self) -> None:
        """Import in short transactions, so that the site goes on. New groups stay private until all is in."""
        authors = [(item.author, item.id) for item in self.items.values() if item.author]
        active = dict.fromkeys(user for user, _item in authors) | dict.fromkeys(event.user for event in self.events)
        self._check_usernames(active)
        self.users = self._once("", "member", get_user_model(), active, self._make_users)
        self.groups = self._once("", "group", Group, (item.group for item in self.items.values()), self._make_groups)
        model, make = (Thread, self._make_threads) if self.kind == "thread" else (Resource, self._make_resources)
        try:
            item_ids = {key: str(pk) for key, pk in self._once(self.source, self.kind, model, self.items, make).items()}
            new = self._add_impressions(item_ids)
        except BaseException:
            self._withdraw(model)
            raise
        unopened = Imported.objects.filter(source="", kind=UNOPENED, key__in=map(str, self.groups.values()))
        opening = {int(key) for key in unopened.values_list("key", flat=True)}
        group_of = {item_ids[key]: self.groups[item.group] for key, item in self.items.items()}
        joining = [(self.users[user], item_ids[item]) for user, item in authors] + [(r.user_id, r.item_id) for r in new]
        joining += (  # An earlier run that was stopped may have stored these.
            (self.users[event.user], item_ids[event.item])
            for event in self.events
            if self.groups[self.items[event.item].group] in opening
        )
        for pairs in _batches(list(dict.fromkeys((user, group_of[item]) for user, item in joining))):
            memberships = [Membership(user_id=user, group_id=group, since=None) for user, group in pairs]
            Membership.objects.bulk_create(memberships, ignore_conflicts=True)
        with transaction.atomic():
            Group.objects.filter(pk__in=opening).update(join_rule=JoinRule.OPEN)
            unopened.delete()

    def _add_impressions(self, item_ids: dict[str, str]) -> list[imported.Row]:
        new = imported.unstored(
            imported.Row(self.users[user], self.kind, item_ids[item], moment(at), action)
            for user, item, at, action in self.events
        )
        for rows in _batches(new, IMPRESSIONS_AT_ONCE):
            with transaction.atomic():
                imported.store(rows)
        self.report(f"Added {len(new)} impressions")
        return new

    def _withdraw(self, model: type[Model]) -> None:
        """Delete the items that this run made, as some may be in groups that an earlier import opened."""
        for pks in _batches(self.made_items, WITHDRAWN_AT_ONCE):
            model._base_manager.filter(pk__in=pks).delete()
            Impression.objects.filter(item_type=self.kind, item_id__in=map(str, pks)).delete()

    def _known(self, source: str, kind: str, model: type[Model]) -> Ids:
        """The pk of what earlier runs made, by key, if it is still there."""
        records = Imported.objects.filter(source=source, kind=kind)
        existing = {str(pk): pk for pk in model._default_manager.values_list("pk", flat=True)}
        return {key: existing[pk] for key, pk in records.values_list("key", "made_id") if pk in existing}

    def _once(self, source: str, kind: str, model: type[Model], keys: Iterable[str], make: Callable) -> Ids:
        """The pk for each key, calling `make` with those that no earlier run has made."""
        ids = self._known(source, kind, model)
        new = [key for key in dict.fromkeys(keys) if key not in ids]
        for batch in _batches(new, GROUPS_AT_ONCE if model is Group else BATCH):
            with transaction.atomic():
                made = {key: row.pk for key, row in zip(batch, make(batch), strict=True)}
                Imported.objects.bulk_create(
                    (Imported(source=source, kind=kind, key=key, made_id=pk) for key, pk in made.items()),
                    update_conflicts=True,
                    update_fields=["made_id"],
                    unique_fields=["source", "kind", "key"],
                )
            ids |= made
            if kind == self.kind:
                self.made_items += made.values()
        self.report(f"Added {len(new)} {kind}s")
        return ids

    def _check_usernames(self, keys: Iterable[str]) -> None:
        model = get_user_model()
        known = self._known("", "member", model)
        names = [f"user{key}" for key in keys if key not in known]
        if taken := set(names) & set(model._default_manager.values_list(model.USERNAME_FIELD, flat=True)):
            raise ActivityError(f"The account {min(taken)} exists and was not made by an import. Rename it first.")
        if (longest := max(names, key=len, default="")) and len(longest) > 150:
            raise ActivityError(f"The user_id {longest[4:40]}… is too long for a username.")

    def _make_users(self, keys: list[str]) -> list[Any]:
        model, password = get_user_model(), make_password(None)
        users = (model(**{model.USERNAME_FIELD: f"user{key}"}, password=password) for key in keys)
        return model._default_manager.bulk_create(users)

    def _make_groups(self, names: list[str]) -> list[Group]:
        groups = [
            Group.objects.create(name=name[:100], slug=free_slug(name[:100], Group.objects.all(), "group"))
            for name in names
        ]
        marks = (Imported(kind=UNOPENED, key=str(group.pk), made_id=str(group.pk)) for group in groups)
        Imported.objects.bulk_create(marks, ignore_conflicts=True)
        return groups

    def _make_threads(self, keys: list[str]) -> list[Thread]:
        items = [self.items[key] for key in keys]
        threads = [
            Thread(
                group_id=self.groups[item.group],
                author_id=self.users.get(item.author),
                title=title_of(item, 300),
                created=moment(item.created),
                last_activity=moment(self.latest.get(item.id, item.created)) or timezone.now(),
            )
            for item in items
        ]
        Thread.objects.bulk_create(threads)
        posts = (
            Post(thread=thread, number=0, author_id=thread.author_id, text=item.text, created=thread.created)
            for thread, item in zip(threads, items, strict=True)
        )
        Post.objects.bulk_create(posts)
        return threads

    def _make_resources(self, keys: list[str]) -> list[Resource]:
        items = [self.items[key] for key in keys]
        self.libraries |= {
            name: self._library(name)
            for name in dict.fromkeys(item.group for item in items)
            if name not in self.libraries
        }
        resources = []
        for item in items:
            page, copy = self.libraries[item.group], 1
            name = title = title_of(item, LONGEST_NAME - 10).replace("/", "∕")
            while (page.pk, name) in self.taken:
                name = f"{title} ({(copy := copy + 1)})"
            self.taken.add((page.pk, name))
            resource = Resource(page=page, name=name, kind=Resource.Kind.ENTRY, description=item.text)
            resource.author_id, resource.created = self.users.get(item.author), moment(item.created)
            resources.append(resource)
        return Resource.objects.bulk_create(resources)

    def _library(self, group: str) -> Page:
        defaults = {"title": "Library", "kind": Page.Kind.MEDIA_LIST, "revision": 1}
        page, created = Page.objects.get_or_create(group_id=self.groups[group], slug="library", defaults=defaults)
        if created:
            Revision.objects.create(page=page, number=1)
        return page
