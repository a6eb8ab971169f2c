"""Describes one file. This runs in the job's threads, and never touches the database."""

from collections.abc import Callable
from dataclasses import dataclass

from media_jobs.descriptions import backlog, outcomes
from media_jobs.descriptions.home_videos import recording_in
from media_jobs.descriptions.local import Metadata, metadata_of
from media_jobs.descriptions.models import Lookup
from media_jobs.descriptions.outcomes import Outcome, description_of
from media_jobs.matching.deciding import THRESHOLD, Status, could_be
from media_jobs.matching.folders import home_of
from media_jobs.matching.kinds import FILM, TV
from media_jobs.matching.paths import Clues, read
from media_jobs.matching.scoring import Score, rank
from media_jobs.sources.finder import Finder
from wiki.core.decoding import Undecodable, in_child
from wiki.core.shown import fingerprint
from wiki.models import Resource
from wiki.resources.locations.examining import format_of

State = Lookup.State
Show = tuple[int, tuple[str, ...], str]  # Its page, its own folder and its work.


def show_of(resource: Resource, work: str) -> Show:
    return resource.page_id, home_of(resource.folder), work


def _is_home_video(resource: Resource, clues: Clues, score: Score) -> bool:
    file = resource.reachable_file() if clues.kinds & {FILM, TV} else None
    try:
        is_readable = file is not None and format_of(file) == "boxes"
        return is_readable and in_child(recording_in, file).belies(score, is_episode=clues.is_part)
    except Undecodable:
        return False


@dataclass(frozen=True)
class Describer:
    finder: Finder
    choices: dict[Show, Outcome]
    errors: list[str]
    may_ask: Callable[[Resource], bool]

    def __call__(self, resource: Resource) -> Outcome | None:
        """Find a file's description, or return None if the one that it has is to stand."""
        metadata = metadata_of(resource.file, len(resource.folder)) if resource.has_file else Metadata()
        facts, earlier = description_of(metadata.fields), Lookup.of(resource)
        has_own_sidecar = metadata.is_of_episode and metadata.prose
        if earlier.is_episode_plot and resource.description and not has_own_sidecar:
            return None  # Its own plot says more than anything about its show.
        if metadata.prose and fingerprint(outcomes.storable(facts)) != earlier.rejected:
            return Outcome(State.LOCAL, facts, is_episode_plot=metadata.is_of_episode)
        if earlier.rejected:
            return Outcome(State.REJECTED, work=earlier.work, candidates=earlier.candidates)
        if earlier.state in (State.UNSURE, State.NOT_FOUND, State.OFF):
            facts = facts or resource.description  # Perhaps an importer's.
        only_moved = earlier.name == resource.name and earlier.state != State.WAITING
        if earlier.is_credited:
            return self._instead_of_match(resource, metadata, facts, only_moved=only_moved)
        if earlier.state == State.LOCAL and resource.description:  # It has left its sidecar behind.
            outcome = None if only_moved else self._from_sources(resource, metadata, facts)
            return outcome if outcome and outcome.credit else None
        return self._from_sources(resource, metadata, facts)

    def _instead_of_match(
        self, resource: Resource, metadata: Metadata, facts: str, *, only_moved: bool
    ) -> Outcome | None:
        """A match outlasts a second look that finds no other, if the file could still be that work."""
        clues = metadata.added_to(own := read(backlog.path_of(resource)))
        score = rank(clues, [outcomes.credited_work(resource.lookup)])[0]
        fits_as_well = only_moved and score.percentage >= THRESHOLD and not clues.ids
        if fits_as_well and not self._choice(resource, own):
            return None  # Renaming a large folder sends no requests.
        outcome = self._from_sources(resource, metadata, facts)
        return None if not outcome.credit and could_be(clues, score) else outcome

    def _choice(self, resource: Resource, clues: Clues) -> Outcome | None:
        return self.choices.get(show_of(resource, clues.work)) if self.choices else None

    def _from_sources(self, resource: Resource, metadata: Metadata, facts: str) -> Outcome:
        if not self.may_ask(resource):
            return Outcome(State.OFF, facts)
        if resource.name.lower().endswith(backlog.COMPANIONS):
            return Outcome(State.NOT_FOUND)
        finder, clues = self.finder, read(path := backlog.path_of(resource))
        if choice := self._choice(resource, clues):
            return choice
        finding = finder.find(metadata.added_to(clues), finder.sites_for(path, clues), lambda: self.may_ask(resource))
        for number, error in finding.errors.items():
            if (line := f"{finder.sites[number].source}: {error}") not in self.errors:
                self.errors.append(line)
        if not self.may_ask(resource):
            return Outcome(State.OFF, facts)
        if finding.choice and _is_home_video(resource, clues, finding.scores[0]):
            finding.status, finding.choice = Status.UNSURE, None
        outcome = Outcome(finding.status.value, facts)
        if finding.choice:
            outcome = outcomes.taken_from(finder.sites[finding.choice.source], finding.choice, State.MATCHED)
        outcome.work, outcome.candidates = clues.work, outcomes.packed(finding.scores)
        return outcome
