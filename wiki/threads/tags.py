"""A thread's tags. Its author and the group's moderators choose them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki.threads.models import LONGEST_TAG, Thread, ThreadTag

MOST_TAGS = 8
COMMA = re.compile("[,，、]")


def tag_of(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed.lower()).split()).lstrip("# ")


def cleaned_tags(typed: Iterable[str]) -> list[str]:
    """Each of the typed texts may hold several tags, with commas between them."""
    names = sorted({tag_of(part) for text in typed for part in COMMA.split(text)} - {""})
    if len(names) > MOST_TAGS or any(len(name) > LONGEST_TAG for name in names):
        limits = {"count": MOST_TAGS, "length": LONGEST_TAG}
        raise ValidationError({"tags": _("A thread takes up to %(count)s tags of %(length)s letters each.") % limits})
    return names


def store_tags(thread: Thread, typed: Iterable[str]) -> None:
    """The caller has checked the right to, and holds the thread's lock."""
    names = cleaned_tags(typed)
    thread.tags.all().delete()
    ThreadTag.objects.bulk_create(ThreadTag(thread=thread, name=name) for name in names)


def tags_by_thread(threads: Iterable[Thread]) -> dict[int, list[str]]:
    found = defaultdict(list)
    if ids := [thread.pk for thread in threads]:
        for thread_id, name in _tags(ids):
            found[thread_id].append(name)
    return found


def tags_of(thread: Thread) -> list[str]:
    return sorted(tags_by_thread([thread])[thread.pk])


@precompiled
def _tags(ids: list[int]) -> QuerySet:
    return ThreadTag.objects.filter(thread__in=ids).order_by("thread", "name").values_list("thread", "name")
