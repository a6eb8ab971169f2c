"""Stores records. Each page, file and thread is its own transaction, so a stopped import carries on when run again.

Rows are written directly and not through actions: they keep their authors and dates, and nobody is notified.
"""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

from django.db import transaction

from wiki import signals
from wiki.accounts import rates
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.search.index import add_missing
from wiki.transfer import records
from wiki.transfer.loading import files, groups, pages, people, threads
from wiki.transfer.loading.references import References
from wiki.transfer.loading.relinking import Relinker
from wiki.transfer.loading.target import Target, digest
from wiki.transfer.models import ImportedItem
from wiki.transfer.report import Report


def load(site: records.Site, report: Report, *, owner: User | None = None, dry_run: bool = False) -> list[Group]:
    """`owner` takes every group, in place of the owner that the source names."""
    loaded: list[Group] = []
    items: dict[tuple[str, str], int] = {}
    with rates.unlimited(), transaction.atomic() if dry_run else nullcontext():
        accounts = people.load(site, report)
        for record in site.groups:
            report.say(f"{record.name}: {len(record.pages)} pages, {len(record.threads)} threads")
            origin = groups.find_or_create(site.source, record, owner or accounts.get(record.owner), report)
            target = Target(origin, accounts, report, dry_run)
            items |= _fill(target, record)
            loaded.append(origin.group)
        _load_views(site.views, accounts, items, report)
        if dry_run:
            transaction.set_rollback(True)
        else:
            report.say("Indexing for search")
            add_missing()
    return loaded


def _fill(target: Target, record: records.Group) -> dict[tuple[str, str], int]:
    """Returns the id of all that can be viewed, by kind and key."""
    if not target.had_content:
        ImportedItem.objects.create(origin=target.origin, digest=digest(*pages.WITH_TREE), item_id=0)
    groups.add_members(target, record)
    groups.add_picture(target, record)
    so_far = Relinker(target, record)
    for page in pages.parents_first(record.pages):
        if row := pages.load(target, page, so_far.relinked):
            files.add_resources(target, row, page)
    for thread in record.threads:
        threads.load(target, thread)
    Relinker(target, record).relink_all()
    References(target, record).restore()
    if not target.dry_run:
        pages.render_all(target)
    keys = [("page", page.key) for page in record.pages] + [("thread", thread.key) for thread in record.threads]
    return {key: made.item_id for key in keys if (made := target.made(*key))} | {("group", record.key): target.group.pk}


def _load_views(views: Iterable[records.View], accounts: dict[str, User], items: dict, report: Report) -> None:
    rows: list[tuple[Any, ...]] = [
        (accounts[view.person].pk, view.kind, items[view.kind, view.key], view.at)
        for view in views
        if view.person in accounts and (view.kind, view.key) in items
    ]
    for _receiver, added in signals.views_imported.send(Group, views=rows):
        report.add("impression", int(added or 0))
