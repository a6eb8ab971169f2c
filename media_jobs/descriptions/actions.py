from dataclasses import replace
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.matching.deciding import WORTH_A_LOOK
from media_jobs.matching.folders import home_of
from media_jobs.matching.paths import read
from media_jobs.outbound import FetchError
from media_jobs.sources.models import Source
from wiki.core.shown import require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.models import Page, Resource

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
        rows = list({row["candidate"]["url"]: row for row in Lookup.of(resource).candidates[:1] + rows}.values())
    found = {"candidates": rows[: outcomes.CANDIDATES_KEPT], "work": own.work}
    unsettled = {"state": State.UNSURE, **Lookup.place_of(resource)}
    Lookup.objects.update_or_create(resource=resource, defaults=found, create_defaults=found | unsettled)


def accept(user: User, resource: Resource, url: str, shown: str | None = None) -> int:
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
    return _settle(resource, outcome, shown)


def reject(user: User, resource: Resource, shown: str | None = None) -> int:
    """None of the candidates is right. A description that came from one goes."""
    require(user, resource.page.group, Level.EDIT)
    if resource.described_by_person and not Lookup.of(resource).is_credited:
        raise ValidationError(_("Nothing was done, because someone has written this description by hand."))
    return _settle(resource, outcomes.Outcome(State.REJECTED, is_editors=True), shown)


def reconsider(user: User, resource: Resource) -> None:
    """Undo "None of these", for the file and the rest of its show or album, which the job then describes afresh."""
    require(user, resource.page.group, Level.EDIT)
    rejections = Lookup.objects.filter(resource__in=[resource, *covered_with(resource)]).exclude(rejected="")
    rejections.update(rejected="", state=State.WAITING)
    run_soon("descriptions")


def offered(resource: Resource, url: str) -> "Candidate":
    for score in outcomes.unpacked(Lookup.of(resource).candidates):
        if score.candidate.url == url:
            return score.candidate
    raise ValidationError(_("The candidates have changed. Choose again."))


def covered_with(resource: Resource) -> list[Resource]:
    """The other files that a choice for this one settles: the rest of its show or album, if nobody wrote for them."""
    lookup, home = Lookup.of(resource), home_of(resource.folder)
    if not lookup.work:
        return []
    open_to_it = Q(described_by_person=False) & ~Q(lookup__state=State.LOCAL)
    open_to_it |= Q(lookup__state=State.CHOSEN, lookup__url=lookup.url, description=F("lookup__taken"))
    namesakes = Resource.objects.filter(open_to_it, page=resource.page_id, lookup__work=lookup.work)
    return [other for other in namesakes.exclude(pk=resource.pk) if home_of(other.folder) == home]


def _settle(resource: Resource, outcome: outcomes.Outcome, shown: str | None) -> int:
    lookup, others = Lookup.of(resource), covered_with(resource)
    outcome.work, outcome.candidates = lookup.work, lookup.candidates
    with transaction.atomic():
        current = get_object_or_404(Resource.with_trash.select_for_update(), pk=resource.pk)
        changed = _("Nothing was done, because the description has changed since you opened this page. Look again.")
        require_unchanged(shown, Lookup.shown_of(current), changed)
        outcomes.store(current, outcome)
    for target in others:
        with transaction.atomic():
            unchanged = Resource.with_trash.select_for_update().filter(pk=target.pk, description=target.description)
            if fresh := unchanged.first():
                outcomes.store(fresh, outcome)
    return 1 + len(others)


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
