"""A page's discussion follows it: under a new title, into the trash and back."""

from typing import Any

from django.dispatch import receiver

from wiki import signals
from wiki.pages.models import Page
from wiki.threads.models import Thread, last_of


@receiver(signals.page_came_or_went, dispatch_uid="wiki.follow_page")
def follow_page(page: Page, **kwargs: Any) -> None:
    """In the trash it counts as expired, which hides it everywhere. Its posts keep their own lifetimes."""
    if thread := Thread.objects.select_for_update(no_key=True).filter(page=page).first():
        ends = list(thread.posts.filter(deleted=False).values_list("expires", flat=True))
        thread.title, thread.expires = page.title, page.trashed or last_of(ends)
        thread.save(update_fields=["title", "expires"])
