"""Resources as the markup sees them."""

import re
from urllib.parse import quote

from django.urls import reverse

from wiki.markup.resolver import File
from wiki.resources import subtitles
from wiki.resources.models import Resource

PLAIN_BRACKETS = re.compile(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+")


def as_files(resources: list[Resource]) -> list[File]:
    videos = [resource for resource in resources if resource.medium == "video"]
    beside = list(subtitles.candidates(videos)) if videos else []
    return [
        File(
            medium=resource.medium if resource.is_showable else "document",
            media_type=resource.media_type,
            page_url=resource.get_absolute_url(),
            url=resource.embedded_url,
            thumbnail_url=reverse("wiki:resource_picture", args=[resource.pk]),
            location=resource.reachable_file() if resource.medium == "text" else None,
            tracks=subtitles.tracks_of(resource, beside) if resource.medium == "video" else [],
        )
        for resource in resources
    ]


def markup_for(resource: Resource) -> str:
    """What embeds the resource in its own page."""
    special = "[%|:`#]" if PLAIN_BRACKETS.fullmatch(resource.name) and "/" not in resource.path else "[%|:`#()]"
    path = re.sub(special, lambda found: quote(found[0], safe=""), resource.path)
    return f"((resource:{path}|{re.sub('[|`()]', '', resource.title)}))"
