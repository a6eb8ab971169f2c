"""Keeps `SearchEntry` in step: at once for single saves, and by a sweep for rows that were made in bulk."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.runs import Progress, enqueue
from wiki import signals
from wiki.markup.plain import words_of
from wiki.pages import links
from wiki.pages.models import Page, PageLink
from wiki.resources.descriptions import LABEL
from wiki.resources.models import Resource, ResourceText
from wiki.search import terms
from wiki.search.models import SearchEntry
from wiki.threads.models import Post

BATCH = 500
INDEXED_FIELDS = {"title", "name", "text", "html", "description", "page", "trashed", "deleted"}

Item = Post | Page | Resource


def body_of(item: Item) -> str:
    if isinstance(item, Resource):
        inside = item.extracted.text if hasattr(item, "extracted") else ""
        return f"{LABEL.sub('', item.description)}\n{inside}"
    if isinstance(item, Page):
        return f"{words_of(links.current_html(item))}\n{' '.join(item.tags)}"
    return words_of(item.html) if item.html else item.text


def with_sources(model: type[Item]) -> QuerySet:
    """Rows with all that their entries are made from."""
    if model is Resource:
        return Resource.objects.items().select_related("page__group", "extracted").defer("page__text", "page__html")
    if model is Post:
        return Post.objects.filter(deleted=False).select_related("thread__group")
    return Page.objects.select_related("group")


def _entry(item: Item) -> SearchEntry:
    if isinstance(item, Post):
        entry, title = SearchEntry(post=item, group_id=item.thread.group_id), "" if item.number else item.thread.title
    elif isinstance(item, Page):
        entry, title = SearchEntry(page=item, group_id=item.group_id), item.title
    else:
        entry, title = SearchEntry(resource=item, group_id=item.page.group_id), item.name
    entry.title, entry.body = " ".join(terms.title_terms(title)), " ".join(terms.stems(body_of(item)))
    return entry


@receiver(post_save, sender=Post, dispatch_uid="wiki.index_post")
@receiver(post_save, sender=Page, dispatch_uid="wiki.index_page")
@receiver(post_save, sender=Resource, dispatch_uid="wiki.index_resource")
@receiver(post_save, sender=ResourceText, dispatch_uid="wiki.index_text")
def update(sender: Any, instance: Any, raw: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if raw or (update_fields and not update_fields & INDEXED_FIELDS):
        return
    model = Resource if sender is ResourceText else sender
    with transaction.atomic():
        SearchEntry.objects.filter(**{model.__name__.lower(): instance.pk}).delete()
        entries = map(_entry, with_sources(model).filter(pk=instance.pk))
        SearchEntry.objects.bulk_create(entries, ignore_conflicts=True)


@receiver([signals.files_changed, signals.page_came_or_went], dispatch_uid="wiki.index_embeds")
def forget_embedders(page: Page, signal: Any, **kwargs: Any) -> None:
    """A page's words include those of the files that it shows. The job adds such pages again."""
    shown = PageLink.objects.filter(links.embeds_from(page))
    shown = shown if signal is signals.files_changed else shown.exclude(source=page)
    if SearchEntry.objects.filter(page__in=shown.values("source")).delete()[0]:
        enqueue("search")


def add_missing() -> int:
    """Importers call this when they have made rows in bulk."""
    added = 0
    for model in (Post, Page, Resource):
        missing, last = with_sources(model).filter(search_entry=None).order_by("pk"), 0
        while items := list(missing.filter(pk__gt=last)[:BATCH]):
            added += len(SearchEntry.objects.bulk_create(map(_entry, items), ignore_conflicts=True))
            last = items[-1].pk
    return added


def run(progress: Progress) -> None:
    progress.counts["items indexed"] = add_missing()
