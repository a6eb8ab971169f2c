"""Fetches a description's poster, and asks again later for one that could not be had."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from jobrunner.runs import Progress
from media_jobs.descriptions.models import Lookup
from media_jobs.outbound import FetchError
from media_jobs.sources.client import Client
from wiki.models import Resource
from wiki.resources import artwork

FIRST_RETRY, LATER_RETRIES = timedelta(minutes=30), timedelta(days=1)
MOST_IN_A_RUN = 200


def fetch(client: Client, url: str) -> bytes | None:
    """Return the poster's miniature, which is empty if the site has no such picture, or None if it did not answer."""
    try:
        return artwork.miniature_of(client.picture(url))
    except ValidationError:
        return b""
    except FetchError as error:
        return b"" if error.status in (404, 410) else None


def fetch_owed(clients: dict[str, Client], progress: Progress) -> None:
    """`clients` holds the sources that are switched on, by name."""
    due = Lookup.objects.filter(poster_due__lte=timezone.now(), source_name__in=clients)
    due = due.filter(resource__in=Resource.objects.filter(page__lookup_switch__on=True))
    fetched: dict[str, bytes | None] = {}  # A show's episodes share one.
    for lookup in due.select_related("resource").order_by("poster_due")[:MOST_IN_A_RUN]:
        if lookup.poster_url not in fetched:
            fetched[lookup.poster_url] = fetch(clients[lookup.source_name], lookup.poster_url)
        _store(lookup, fetched[lookup.poster_url])
        progress.done += 1
        progress.total += 1


@transaction.atomic
def _store(lookup: Lookup, miniature: bytes | None) -> None:
    resource = Resource.with_trash.select_for_update().filter(pk=lookup.pk).first()
    still_owed = Lookup.objects.filter(pk=lookup.pk, poster_url=lookup.poster_url)
    if not (resource and still_owed.exists()):
        return
    lookup.resource = resource
    is_wanted = lookup.is_credited and not resource.poster
    if is_wanted and miniature is None:
        still_owed.update(poster_due=timezone.now() + LATER_RETRIES)
        return
    if is_wanted and miniature:
        artwork.store_poster(resource, miniature)
        still_owed.update(has_poster=True)
    still_owed.update(poster_url="", poster_due=None)
