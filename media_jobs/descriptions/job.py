"""Description Update (Patel 2022, section IV.D).

Threads read files and ask sources; only the main thread touches the database. Each file is stored in a transaction of
its own, so a run that is killed loses only the look-ups under way.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.db import transaction
from django.db.models import Max

from jobrunner.runs import Progress
from media_jobs.descriptions import actions, backlog, outcomes, sidecars
from media_jobs.descriptions.local import Metadata, metadata_of
from media_jobs.descriptions.models import Lookup
from media_jobs.descriptions.outcomes import Outcome, description_of
from media_jobs.matching.paths import read
from media_jobs.sources import health
from media_jobs.sources.client import prune_cache
from media_jobs.sources.finder import FILES_AT_ONCE, Finder
from media_jobs.sources.models import Source
from wiki.models import Resource

log = logging.getLogger(__name__)

Choices = dict[tuple[int, str], Outcome]  # By page and work.


def run(progress: Progress) -> None:
    sidecars.forget_folders()
    backlog.read_lists()
    backlog.settle_entries()
    finder, sources = Finder([]), None
    newest = Resource.with_trash.aggregate(newest=Max("pk", default=0))["newest"]
    first_sources = _versions(list(Source.objects.filter(enabled=True)))
    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        under_way: dict[Future[Outcome], Resource] = {}
        for batch in _batches(progress):
            # An admin may change a source during a long run.
            if _versions(current := list(Source.objects.filter(enabled=True))) != sources:
                finder, sources = Finder(current), _versions(current)
            choices = _choices(batch)
            under_way |= {pool.submit(_describe, resource, finder, choices, progress): resource for resource in batch}
            _collect(under_way, progress, leave=FILES_AT_ONCE)
        _collect(under_way, progress, leave=0)
    for site in finder.sites.values():
        health.record(site)
    # What came during the run may have come too late for the files that were in hand.
    if _versions(list(Source.objects.filter(enabled=True))) != first_sources:
        actions.retry_unmatched()
    for resource in Resource.objects.filter(pk__gt=newest).only("page", "folder", "name", "kind"):
        actions.retry_beside(resource)
    backlog.rebuild_lists()
    prune_cache()


def _versions(sources: list[Source]) -> list[tuple[int, object]]:
    return [(source.pk, source.changed) for source in sources]


def _batches(progress: Progress) -> Iterator[list[Resource]]:
    """The newest first, so that an upload made during a long run does not wait for its end."""
    progress.begin("Describing")
    ids: list[int] = []
    newest = 0
    while True:
        arrived = list(backlog.waiting().filter(pk__gt=newest).order_by("pk").values_list("pk", flat=True))
        ids += arrived
        newest = max([newest, *arrived])
        progress.total += len(arrived)
        if not ids:
            return
        batch, ids[-FILES_AT_ONCE:] = ids[-FILES_AT_ONCE:], []
        resources = backlog.waiting().filter(pk__in=batch).select_related("page__lookup_switch")
        yield list(resources.defer("page__text", "page__html").order_by("-pk"))


def _choices(batch: list[Resource]) -> Choices:
    chosen = Lookup.objects.filter(state=Lookup.State.CHOSEN, resource__page__in={r.page_id for r in batch})
    if not (chosen := chosen.exclude(work="")).exists():
        return {}
    chosen = chosen.filter(work__in={read(backlog.path_of(resource)).work for resource in batch})
    one_each = {(lookup.resource.page_id, lookup.work): lookup for lookup in chosen.select_related("resource")}
    return {key: outcomes.copied_from(lookup) for key, lookup in one_each.items()}


def _describe(resource: Resource, finder: Finder, choices: Choices, progress: Progress) -> Outcome:
    path = backlog.path_of(resource)
    metadata = metadata_of(resource.file, len(resource.folder)) if resource.has_file else Metadata()
    facts = description_of(metadata.fields)
    if metadata.prose:
        return Outcome(Lookup.State.LOCAL, facts)
    if not backlog.may_look_up(resource.page):
        return Outcome(Lookup.State.OFF, facts)
    if resource.name.lower().endswith(backlog.COMPANIONS):
        return Outcome(Lookup.State.NOT_FOUND)
    clues = read(path)
    if choice := choices.get((resource.page_id, clues.work)):
        return choice
    finding = finder.find(metadata.added_to(clues), finder.sites_for(path, clues))
    for number, error in finding.errors.items():
        if (line := f"{finder.sites[number].source}: {error}") not in progress.errors:
            progress.errors.append(line)
    outcome = Outcome(finding.status.value, facts)
    if finding.choice:
        outcome = outcomes.taken_from(finder.sites[finding.choice.source], finding.choice, Lookup.State.MATCHED)
    outcome.work, outcome.candidates = clues.work, outcomes.packed(finding.scores)
    return outcome


def _collect(under_way: dict[Future[Outcome], Resource], progress: Progress, *, leave: int) -> None:
    while len(under_way) > leave:
        for future in wait(under_way, return_when=FIRST_COMPLETED).done:
            resource = under_way.pop(future)
            if error := future.exception():  # One strange file must not stop the rest.
                log.error("Could not describe resource %s", resource.pk, exc_info=error)
                progress.errors.append(f"Resource {resource.pk}: {type(error).__name__}")
            outcome = Outcome(Lookup.State.DEFERRED, resource.description) if error else future.result()
            _store(resource, outcome)
            progress.counts[outcome.state.replace("_", " ")] += 1
            progress.done += 1


@transaction.atomic
def _store(resource: Resource, outcome: Outcome) -> None:
    """Unless somebody has described, renamed or deleted the file meanwhile."""
    same = {"pk": resource.pk, "name": resource.name, "description": resource.description}
    if fresh := Resource.with_trash.select_for_update().filter(described_by_person=False, **same).first():
        was_matched = hasattr(fresh, "lookup") and fresh.lookup.is_credited
        if was_matched and outcome.state not in (Lookup.State.LOCAL, Lookup.State.MATCHED):
            Lookup.objects.filter(pk=fresh.pk).update(state=Lookup.State.MATCHED)  # A second look found no better.
        else:
            outcomes.store(fresh, outcome)
