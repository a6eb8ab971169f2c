"""Finds a file's work among all the sources that suit it, keeping every step."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain

from media_jobs.matching.deciding import THRESHOLD, Status, decide, same_work
from media_jobs.matching.ids import ids_in
from media_jobs.matching.paths import Clues
from media_jobs.matching.scoring import Candidate, Score, rank
from media_jobs.matching.searching import plan
from media_jobs.outbound import FetchError
from media_jobs.pacing import LONGEST_WAIT
from media_jobs.sources.client import Client
from media_jobs.sources.models import Source
from media_jobs.sources.site import Site

FILES_AT_ONCE = 8
MOST_DETAILS = 4  # Pages fetched for one file.
PROSE = re.compile(r"(?:\S+ ){3}.*[.!?…][\"”’)]?$|[。！？]|.{200}")  # A sentence, or more than any label holds.

Search = tuple[Site, str, tuple[str, str] | None]  # Where, at which address, and for which id.


@dataclass
class Finding:
    status: Status = Status.NOT_FOUND
    searches: list[str] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    choice: Candidate | None = None
    errors: dict[int, str] = field(default_factory=dict)  # By site.


class Finder:
    """Serves one run. Threads may share it, and it never touches the database."""

    def __init__(self, sources: Iterable[Source], *, use_disk: bool = True, patience: float = LONGEST_WAIT) -> None:
        numbered = ((source.pk or -place, source) for place, source in enumerate(sources, 1))
        self.sites = {
            number: Site(source, number, Client(source, use_disk=use_disk, patience=patience))
            for number, source in numbered
        }

    def sites_for(self, path: str, clues: Clues) -> list[Site]:
        return [site for site in self.sites.values() if site.source.suits(path, clues.kinds)]

    def search(self, clues: Clues, sites: list[Site], wanted: Callable[[], bool] = lambda: True) -> Finding:
        """Try ids, and then one reading after another, until a result is good enough."""
        finding, found = Finding(), dict[tuple[int, str], Candidate]()
        by_id: list[Search] = [(site, *pair) for site in sites for pair in site.id_urls(clues.ids).items()]
        by_words: Iterable[list[Search]] = (
            [(site, site.search_url(query, clues), None) for site in sites]
            for query in plan(clues, lambda: finding.scores)
        )
        for searches in chain([by_id], by_words):
            if not wanted():
                return Finding(Status.DEFERRED)
            new = [one for one in searches if one[1] not in finding.searches and one[0].number not in finding.errors]
            for candidate in self._ask(new, finding):
                found.setdefault((candidate.source, candidate.url), candidate)
            finding.scores = rank(clues, found.values())
        finding.status = decide(finding.scores)
        # A source that refused may know a namesake, so a title alone is not enough.
        if finding.errors and not (finding.status == Status.MATCHED and finding.scores[0].agreements):
            finding.status = Status.DEFERRED
        return finding

    def find(self, clues: Clues, sites: list[Site], wanted: Callable[[], bool] = lambda: True) -> Finding:
        """Search, and read the match's description at the first source that has prose, or else the first with facts."""
        finding = self.search(clues, sites, wanted)
        if finding.status != Status.MATCHED:
            return finding
        best = finding.scores[0].candidate
        good = (score.candidate for score in finding.scores if score.percentage >= THRESHOLD)
        listings = [one for one in good if one is best or same_work(best, one)]
        too_costly = [one for one in listings if one.detail_url][MOST_DETAILS:]
        for candidate in (one for one in listings if one not in too_costly):
            if not wanted():
                return Finding(Status.DEFERRED)
            try:
                completed = self.sites[candidate.source].completed(candidate)
            except FetchError as error:
                finding.errors[candidate.source] = str(error)
                continue
            if any(PROSE.search(value) for values in completed.fields.values() for value in values):
                finding.choice = completed
                break
            if completed.fields and not finding.choice:
                finding.choice = completed
        if not finding.choice:
            finding.status = Status.DEFERRED if finding.errors else Status.UNSURE
        return finding

    def at(self, url: str) -> Finding:
        """The work at an address that somebody pasted. Only the sources' own sites are asked."""
        clues = Clues((), ids=ids_in(url))
        finding = self.search(clues, [site for site in self.sites.values() if site.id_urls(clues.ids)])
        finding.scores = [score for score in finding.scores if score.agreements]
        for site in self.sites.values():
            if not finding.scores and site.source.owns(url) and site.source.fetch_detail:
                try:
                    candidate = site.completed(Candidate("", url, source=site.number, detail_url=url))
                    finding.scores = [Score(candidate, {}, ("id",))] if candidate.fields else []
                except FetchError as error:
                    finding.errors[site.number] = str(error)
        return finding

    def _ask(self, searches: list[Search], finding: Finding) -> list[Candidate]:
        def ask(search: Search) -> list[Candidate]:
            site, url, asked_id = search
            try:
                return site.results(url, asked_id)
            except FetchError as error:
                finding.errors[site.number] = str(error)
                return []

        finding.searches += [url for _, url, _ in searches]
        with ThreadPoolExecutor(len(searches) or 1) as pool:  # Hosts side by side.
            return [one for results in (pool.map if len(searches) > 1 else map)(ask, searches) for one in results]
