"""Lends a work's artwork to its files as their thumbnail, so that picks and search show the cover too.

Episodes keep their own frames.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, QuerySet

from jobrunner.runs import enqueue
from media_jobs.library.models import Part, Work
from wiki.models import Resource
from wiki.resources import artwork


def _borrowers(works: QuerySet[Work]) -> QuerySet[Part]:
    with_artwork = works.filter(cover__thumbnail__gt=0, cover__part=None).exclude(kind=Work.Kind.SHOW)
    return Part.objects.filter(work__in=with_artwork, position__isnull=False)


def lend() -> None:
    waiting = _borrowers(Work.objects.all()).exclude(resource__thumbnail=F("work__cover__thumbnail"))
    for pk, cover_pk in list(waiting.values_list("pk", "work__cover")):
        with suppress(FileNotFoundError), transaction.atomic():
            if resource := Resource.with_trash.select_for_update().filter(pk=pk).first():
                artwork.set_thumbnail(resource, artwork.picture_file(Resource(pk=cover_pk)).read_bytes())


def take_back(works: QuerySet[Work]) -> None:
    """These works are losing their artwork, so their files are to be drawn again."""
    lent = _borrowers(works).filter(resource__thumbnail=F("work__cover__thumbnail"))
    if Resource.with_trash.filter(pk__in=list(lent.values_list("pk", flat=True))).update(thumbnail=None):
        enqueue("thumbnails")
