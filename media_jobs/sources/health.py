"""Notices a source that refuses to answer, or whose layout no longer fits its XPaths."""

from django.utils.translation import gettext as _

from media_jobs.matching.paths import read
from media_jobs.matching.searching import queries
from media_jobs.outbound import FetchError
from media_jobs.sources import xpaths
from media_jobs.sources.models import Source
from media_jobs.sources.site import Site

ENOUGH_TO_TELL = 5


def record(site: Site) -> None:
    if site.tally["searches"] or site.client.refusals:
        Source.objects.filter(pk=site.source.pk, changed=site.source.changed).update(trouble=_trouble(site)[:500])


def _trouble(site: Site) -> str:
    if site.client.refusals:
        return site.client.last_refusal
    if not site.tally["hits"] and _misses_known_works(site):
        return _("Its searches show no results. Has its layout changed?")
    missing = [label for label, _xpath in xpaths.labelled(site.source.info_xpaths) if label not in site.labels_seen]
    if missing and site.tally["details"] >= (ENOUGH_TO_TELL if site.labels_seen else 1):
        return _("Its pages no longer give: %(labels)s. Has its layout changed?") % {"labels": ", ".join(missing)}
    return ""


def _misses_known_works(site: Site) -> bool:
    """Home videos find nothing either, so a test value decides where there is one."""
    for clues in map(read, site.source.tests[:1]):
        for query in queries(clues):
            try:
                return not site.results(site.search_url(query, clues))
            except FetchError:
                return False
    return site.tally["searches"] >= ENOUGH_TO_TELL
