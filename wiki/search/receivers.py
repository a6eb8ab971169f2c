"""Notes each change that the search index must follow."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from wiki import signals
from wiki.pages import links
from wiki.pages.models import Page, PageLink
from wiki.resources.models import Resource, ResourceText
from wiki.search.index import note_changes
from wiki.search.models import AttachmentText
from wiki.threads.models import Attachment, Post, Thread

SOURCE_OF: dict[type, str] = {
    Thread: "thread",
    Page: "page",
    Resource: "resource",
    ResourceText: "resource",
    Attachment: "attachment",
    AttachmentText: "attachment",
}
INDEXED_FIELDS = {"title", "name", "text", "html", "tags", "description", "group", "page", "trashed", "deleted"}


def saved(sender: type, instance: Any, raw: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if raw or (update_fields and not update_fields & INDEXED_FIELDS):
        return
    if sender is not Post:
        note_changes(SOURCE_OF[sender], [instance.pk])
    elif instance.number:
        note_changes("reply", [instance.pk])
    else:
        note_changes("thread", [instance.thread_id])


for model in (*SOURCE_OF, Post):
    post_save.connect(saved, model, dispatch_uid="wiki.search")


@receiver(signals.thread_moved, dispatch_uid="wiki.search")
def thread_moved(thread: Thread, **kwargs: Any) -> None:
    note_changes("thread", [thread.pk])
    note_changes("reply", thread.posts.values_list("pk", flat=True))
    note_changes("attachment", Attachment.objects.filter(post__thread=thread).values_list("pk", flat=True))


@receiver([signals.files_changed, signals.page_came_or_went], dispatch_uid="wiki.search")
def embeds_changed(page: Page, **kwargs: Any) -> None:
    """A page's words include those of the files that it shows."""
    note_changes("page", PageLink.objects.filter(links.embeds_from(page)).values_list("source", flat=True))


@receiver(signals.page_came_or_went, dispatch_uid="wiki.search.page")
def page_came_or_went(page: Page, **kwargs: Any) -> None:
    note_changes("page", [page.pk])
    note_changes("resource", Resource.with_trash.filter(page=page).values_list("pk", flat=True))
