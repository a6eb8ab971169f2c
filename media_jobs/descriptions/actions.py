from dataclasses import replace
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.matching.deciding import WORTH_A_LOOK
from media_jobs.matching.paths import read
from media_jobs.outbound import FetchError
from media_jobs.sources.models import Source
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.models import Page, Resource
from wiki.types import User

if TYPE_CHECKING:
    from media_jobs.matching.scoring import Candidate
    from media_jobs.sources.finder import Finder

State = Lookup.State
LONGEST_SEARCH = 500


@transaction.atomic
def switch_lookups(user: User, page: Page, *, on: bool) -> None:
    require(user, page.group, Level.EDIT)
    page.lookup_switch, _created = LookupSwitch.objects.update_or_create(page=page, defaults={"on": on})
    if on:
        run_soon("descriptions")


def retry(lookups: QuerySet[Lookup]) -> None:
    if lookups.filter(resource__described_by_person=False).update(state=State.WAITING):
        run_soon("descriptions")


def retry_unmatched() -> None:
    retry(Lookup.objects.filter(state__in=[State.NOT_FOUND, State.UNSURE, State.DEFERRED]))


def retry_beside(resource: Resource) -> None:
    """If it is a sidecar, try again the files that it may describe."""
    if resource.name.lower().endswith(backlog.SIDECARS):
        beside = Lookup.objects.filter(resource__page=resource.page_id, resource__folder__startswith=resource.folder)
        if resource.title.lower() not in ("movie", "tvshow", "album", "metadata"):
            beside = beside.filter(resource__name__startswith=f"{resource.title}.")
        retry(beside)


def search_again(user: User, resource: Resource, words: str) -> None:
    """Offer other candidates, for a title or an address. The description stays until one is accepted."""
    finder, path, words = _finder_for(user, resource), backlog.path_of(resource), words.strip()[:LONGEST_SEARCH]
    own = read(path)
    if words.startswith(("http://", "https://")):
        finding = finder.at(words)
    else:
        clues = replace(read(words.replace("/", " ") + resource.name[len(resource.title) :]), kinds=own.kinds)
        finding = finder.search(clues, finder.sites_for(path, own))
    if not finding.scores:
        errors = [f"{finder.sites[number].source}: {error}" for number, error in finding.errors.items()]
        raise ValidationError(errors or _("No source knows “%(words)s”.") % {"words": words})
    rows = outcomes.packed(finding.scores)
    if finding.scores[0].percentage < WORTH_A_LOOK:  # Perhaps a typing slip, which must not cost the best so far.
        rows = list({row["candidate"]["url"]: row for row in _lookup(resource).candidates[:1] + rows}.values())
    found = {"candidates": rows[: outcomes.CANDIDATES_KEPT], "work": own.work}
    unsettled = {"state": State.UNSURE, "name": resource.name}
    Lookup.objects.update_or_create(resource=resource, defaults=found, create_defaults=found | unsettled)


def accept(user: User, resource: Resource, url: str) -> int:
    """Take a candidate, for this file and the rest of its show or album. Returns the number of files."""
    candidate = offered(resource, url)
    site = _finder_for(user, resource).sites.get(candidate.source)
    if not site:
        raise ValidationError(_("That source is no longer in use. Search again."))
    try:
        candidate = site.completed(candidate)
    except FetchError as error:
        raise ValidationError(f"{site.source}: {error}") from None
    if not candidate.fields:
        raise ValidationError(_("%(source)s has no description of it.") % {"source": site.source})
    outcome = outcomes.taken_from(site, candidate, State.CHOSEN)
    return _settle(resource, outcome)


def reject(user: User, resource: Resource) -> int:
    """None of the candidates is right. A description that came from one goes."""
    require(user, resource.page.group, Level.EDIT)
    if resource.described_by_person and not _lookup(resource).is_credited:
        return 0
    return _settle(resource, outcomes.Outcome(State.REJECTED))


def offered(resource: Resource, url: str) -> "Candidate":
    for score in outcomes.unpacked(_lookup(resource).candidates):
        if score.candidate.url == url:
            return score.candidate
    raise ValidationError(_("The candidates have changed. Choose again."))


def _lookup(resource: Resource) -> Lookup:
    return getattr(resource, "lookup", None) or Lookup(resource=resource)


def _settle(resource: Resource, outcome: outcomes.Outcome) -> int:
    lookup = _lookup(resource)
    outcome.work, outcome.candidates = lookup.work, lookup.candidates
    files = Q(pk=resource.pk)
    if lookup.work:
        files |= Q(lookup__work=lookup.work, described_by_person=False) & ~Q(lookup__state=State.LOCAL)
        files |= Q(lookup__work=lookup.work, lookup__state=State.CHOSEN, description=resource.description)
    targets = list(Resource.objects.filter(files, page=resource.page_id))
    for target in targets:
        with transaction.atomic():
            unchanged = Resource.with_trash.select_for_update().filter(pk=target.pk, description=target.description)
            if fresh := unchanged.first():
                outcomes.store(fresh, outcome)
    return len(targets)


def _finder_for(user: User, resource: Resource) -> "Finder":
    from media_jobs.sources.finder import Finder  # With lxml, which a web process loads only when it must.

    require(user, resource.page.group, Level.EDIT)
    if not backlog.may_look_up(resource.page):
        raise ValidationError(State.OFF.label)
    return Finder(Source.objects.filter(enabled=True))


def poster_of(user: User, resource: Resource, url: str) -> bytes:
    """A candidate's poster, fetched by the server so that the editor's browser asks no outside site."""
    candidate = offered(resource, url)
    site = _finder_for(user, resource).sites.get(candidate.source)
    return site.client.picture(candidate.poster) if site and candidate.poster else b""
