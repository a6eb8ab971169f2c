"""Tries a source on its test values, and names whatever went wrong, for the editor's Test and `check_sources`."""

from base64 import b64encode
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from media_jobs.matching.paths import Clues, read
from media_jobs.outbound import FetchError
from media_jobs.sources import xpaths
from media_jobs.sources.finder import Finder, Finding
from media_jobs.sources.models import Source
from media_jobs.sources.site import Site
from wiki.resources.artwork import miniature_of

MOST_TEST_VALUES = 5
OF_EVERY_RESULT = ("item_xpath", "title_xpath", "url_xpath")
OF_SOME_RESULTS = ("year_xpath", "creator_xpath", "kind_xpath", "id_xpath")


@dataclass
class Trial:
    path: str
    clues: Clues
    suits: bool
    finding: Finding
    errors: list[str]
    empty_xpaths: list[str] = field(default_factory=list)  # By the names that the editor shows.
    poster: str = ""  # A data URL, so that the admin's browser asks no outside site.


def trials_of(source: Source) -> list[Trial]:
    return [_trial(source, path) for path in source.tests[:MOST_TEST_VALUES]]


def _trial(source: Source, path: str) -> Trial:
    finder, clues = Finder([source], use_disk=False), read(path)
    [site] = finder.sites.values()
    finding = finder.find(clues, [site])
    trial = Trial(path, clues, source.suits(path, clues.kinds), finding, list(finding.errors.values()))
    for url, status in site.statuses.items():
        trial.errors.append(_("The site answered %(url)s with status %(status)s.") % {"url": url, "status": status})
    if site.tally["searches"] > len(site.statuses):
        trial.empty_xpaths = _empty_xpaths(site, finding)
    if finding.choice and finding.choice.poster:
        try:
            miniature = miniature_of(site.client.picture(finding.choice.poster))
            trial.poster = f"data:image/webp;base64,{b64encode(miniature).decode()}"
        except (FetchError, ValidationError) as error:
            why = error.message if isinstance(error, ValidationError) else error
            trial.errors.append(_("The poster at %(url)s: %(why)s") % {"url": finding.choice.poster, "why": why})
    return trial


def _empty_xpaths(site: Site, finding: Finding) -> list[str]:
    source = site.source
    tried = OF_EVERY_RESULT + OF_SOME_RESULTS if "item_xpath" in site.xpaths_seen else ("item_xpath",)
    names = [name for name in tried if getattr(source, name) and name not in site.xpaths_seen]
    if finding.choice and source.poster_xpath and not finding.choice.poster:
        names.append("poster_xpath")
    labels = [label for label, _xpath in xpaths.labelled(source.info_xpaths)] if site.tally["details"] else []
    unseen = [label for label in labels if label not in site.labels_seen]
    return [capfirst(getattr(Source, name).field.verbose_name) for name in names] + unseen
