"""A video's subtitles are the files beside it named `NAME.srt`, `NAME.fr.ass` or `NAME-captions-en-US.vtt`."""

import re
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.urls import reverse

from wiki.core.decoding import Undecodable, in_child
from wiki.markup.resolver import Track
from wiki.resources import webvtt
from wiki.resources.models import Resource

EXTENSIONS = (".vtt", ".srt", ".ass", ".ssa")
IS_SUBTITLES = Q(*(("name__iendswith", extension) for extension in EXTENSIONS), _connector=Q.OR)
FLAGS = r"(?i:\.(?:forced|sdh|cc|hi|default))*"
ENDING = re.compile(rf"(?:(?:-(subtitles|captions)-|[._])([a-zA-Z]{{2,3}}(?:[-_]\w{{2,4}})?|[A-Z][a-z]+))?{FLAGS}\.\w+")


def candidates(videos: list[Resource]) -> QuerySet[Resource]:
    pages, folders = {video.page_id for video in videos}, {video.folder for video in videos}
    return Resource.objects.filter(IS_SUBTITLES, page__in=pages, folder__in=folders).order_by("sort_name")


def tracks_of(video: Resource, among: Iterable[Resource]) -> list[Track]:
    title, place = video.title, (video.page_id, video.folder)
    beside = (row for row in among if row.name.startswith(title) and (row.page_id, row.folder) == place)
    return [
        Track(reverse("wiki:subtitles", args=[row.pk]), found[1] or "subtitles", (found[2] or "und").replace("_", "-"))
        for row in beside
        if (found := ENDING.fullmatch(row.name, len(title)))
    ]


def as_webvtt(resource: Resource) -> str | None:
    """Return a file's subtitles, or None if it is missing or holds none that can be read."""
    file = resource.reachable_file() if resource.name.lower().endswith(EXTENSIONS) else None
    try:
        return in_child(webvtt.converted, file) if file else None
    except Undecodable:
        return None
