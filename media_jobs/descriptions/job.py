"""Description Update (Patel 2022, section IV.D).

Threads read files and ask sources; only the main thread touches the database. Each file is stored in a transaction of
its own, so a run that is killed loses only the look-ups under way.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from media_jobs.descriptions import backlog, outcomes, posters, retries, sidecars
from media_jobs.descriptions.describing import Describer, Show, show_of
from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.descriptions.outcomes import Outcome
from media_jobs.matching.paths import read
from media_jobs.sources import health
from media_jobs.sources.client import Client, prune_cache
from media_jobs.sources.finder import FILES_AT_ONCE, Finder
from media_jobs.sources.models import Source
from precompiled import precompiled
from wiki.models import Resource

log = logging.getLogger(__name__)

State = Lookup.State
WATCH_SECONDS = 0.25
PATIENCE_SECONDS = 60  # For a source that asks for a pause. Limits on requests are mostly counted by the minute.


@precompiled
def _switched_off(pages: list[int]) -> QuerySet:
    return LookupSwitch.objects.filter(page__in=pages, on=False).values_list("page", flat=True)


class InHand:
    """The files that threads are describing, and which of their pages have had look-ups switched off meanwhile."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.files: dict[Future[Outcome | None], Resource] = {}
        self.pages_asking: set[int] = set()
        self.switched_off: set[int] = set()

    def may_ask(self, resource: Resource) -> bool:
        return backlog.may_look_up(resource.page) and resource.page_id not in self.switched_off

    def watch(self, batch: list[Resource]) -> None:
        self.pages_asking |= {resource.page_id for resource in batch if backlog.may_look_up(resource.page)}

    def read_switches(self) -> None:
        if self.pages_asking:
            self.switched_off = set(_switched_off(list(self.pages_asking)))

    def collect(self, *, leave: int) -> None:
        while len(self.files) > leave:
            done = wait(self.files, WATCH_SECONDS, FIRST_COMPLETED).done
            self.read_switches()
            for future in done:
                self._finish(self.files.pop(future), future)

    def _finish(self, resource: Resource, future: Future[Outcome | None]) -> None:
        if error := future.exception():  # One strange file must not stop the rest.
            log.error("Could not describe resource %s", resource.pk, exc_info=error)
            self.progress.errors.append(f"Resource {resource.pk}: {type(error).__name__}")
            outcome = None if Lookup.of(resource).is_credited else Outcome(State.DEFERRED, resource.description)
        else:
            outcome = future.result()
        _store(resource, outcome)
        self.progress.counts[outcome.state.replace("_", " ") if outcome else "kept"] += 1
        self.progress.done += 1


def run(progress: Progress) -> None:
    sidecars.forget_folders()
    backlog.read_lists()
    first_sidecars = retries.sidecar_versions()
    retries.mark_left_behind()
    backlog.settle_entries()
    finder, sources, in_hand = Finder([]), None, InHand(progress)
    first_sources = _versions(list(Source.objects.filter(enabled=True)))
    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        for batch in _batches(progress):
            # An admin may change a source during a long run.
            if _versions(current := list(Source.objects.filter(enabled=True))) != sources:
                finder, sources = Finder(current, patience=PATIENCE_SECONDS), _versions(current)
            describe = Describer(finder, _choices(batch), progress.errors, in_hand.may_ask)
            in_hand.watch(batch)
            for resource in batch:
                in_hand.collect(leave=FILES_AT_ONCE - 1)  # None waits in the pool, where it would start unchecked.
                in_hand.files[pool.submit(describe, resource)] = resource
        in_hand.collect(leave=0)
    for site in finder.sites.values():
        health.record(site)
    enabled = Source.objects.filter(enabled=True)
    posters.fetch_owed({source.name: Client(source, use_disk=False) for source in enabled}, progress)
    # What came during the run may have come too late for the files that were in hand.
    if _versions(list(Source.objects.filter(enabled=True))) != first_sources:
        retries.retry_unmatched()
    retries.retry_beside(first_sidecars ^ retries.sidecar_versions())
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
        resources = backlog.waiting().filter(pk__in=batch).select_related("page__lookup_switch", "lookup")
        yield list(resources.defer("page__text", "page__html").order_by("-pk"))


def _choices(batch: list[Resource]) -> dict[Show, Outcome]:
    """Return what editors have chosen or turned down for the shows in a batch. A choice outweighs a rejection."""
    is_decided = (Q(state=State.CHOSEN) & ~Q(resource__description="")) | ~Q(rejected="")
    decided = Lookup.objects.filter(is_decided, resource__page__in={r.page_id for r in batch}).exclude(work="")
    if not decided.exists():
        return {}
    decided = decided.filter(work__in={read(backlog.path_of(resource)).work for resource in batch})
    decided = decided.select_related("resource").order_by("-rejected", "has_poster", "pk")
    one_each = {show_of(lookup.resource, lookup.work): lookup for lookup in decided}
    return {show: outcomes.copied_from(lookup) for show, lookup in one_each.items()}


@transaction.atomic
def _store(resource: Resource, outcome: Outcome | None) -> None:
    """Unless somebody has described, changed, moved or ruled on the file meanwhile, or switched its look-ups off."""
    same = {name: getattr(resource, name) for name in ("pk", "page_id", "folder", "name", "modified", "description")}
    unchanged = Resource.with_trash.select_for_update().filter(described_by_person=False, **same)
    if outcome and outcome.state not in (State.LOCAL, State.OFF, State.DEFERRED, State.REJECTED):
        unchanged = unchanged.filter(Exists(LookupSwitch.objects.filter(page=OuterRef("page"), on=True)))
    fresh = unchanged.first()
    if not fresh or Lookup.of(fresh).rejected != Lookup.of(resource).rejected:
        run_soon("descriptions")
    elif outcome:
        outcomes.store(fresh, outcome)
    else:
        state = State.MATCHED if resource.lookup.is_credited else State.LOCAL
        Lookup.objects.filter(pk=fresh.pk).update(state=state, **Lookup.place_of(fresh))
