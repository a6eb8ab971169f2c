"""What the job or an editor found for a file, and how it is stored."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from media_jobs.descriptions import posters
from media_jobs.descriptions.models import Lookup
from media_jobs.matching.ids import ids_in
from media_jobs.matching.scoring import Candidate, Score
from wiki.core.shown import fingerprint
from wiki.models import Resource
from wiki.resources import artwork
from wiki.resources.models import LONGEST_DESCRIPTION

if TYPE_CHECKING:
    from media_jobs.sources.site import Site

CANDIDATES_KEPT = 6
WORTH_KEEPING = 20
CREDIT = ("title", "url", "source_name", "attribution", "licence")


@dataclass
class Outcome:
    state: str
    description: str = ""
    credit: dict[str, str] = field(default_factory=dict)
    poster: bytes = b""  # A miniature.
    work: str = ""
    candidates: list[dict[str, Any]] = field(default_factory=list)
    is_editors: bool = False
    is_episode_plot: bool = False
    owed_poster: str = ""  # The address of one that could not be had.


def description_of(fields: dict[str, list[str]]) -> str:
    return "\n".join(line for label, values in fields.items() for line in (f"= {label} =", *values))


def taken_from(site: "Site", candidate: Candidate, state: str) -> Outcome:
    source = site.source
    poster = posters.fetch(site.client, candidate.poster) if candidate.poster else b""
    values = (candidate.title, candidate.url, source.name, source.attribution, source.licence)
    credit, owed = dict(zip(CREDIT, values, strict=True)), candidate.poster if poster is None else ""
    return Outcome(state, description_of(candidate.fields), credit, poster or b"", owed_poster=owed)


def copied_from(lookup: Lookup) -> Outcome:
    """An editor's choice for one episode, for the next: the source's text, and none of that episode's edits."""
    if lookup.rejected:
        return Outcome(Lookup.State.REJECTED, work=lookup.work, candidates=lookup.candidates)
    outcome = Outcome(Lookup.State.MATCHED, lookup.taken, work=lookup.work, candidates=lookup.candidates)
    outcome.credit = {name: getattr(lookup, name) for name in CREDIT}
    outcome.owed_poster = lookup.poster_url
    with suppress(FileNotFoundError):
        outcome.poster = artwork.picture_file(lookup.resource).read_bytes() if lookup.has_poster else b""
    return outcome


def credited_work(lookup: Lookup) -> Candidate:
    known = (score.candidate for score in unpacked(lookup.candidates) if score.candidate.url == lookup.url)
    return next(known, Candidate(lookup.title, lookup.url, ids=ids_in(lookup.url)))


def storable(description: str) -> str:
    return description.replace("\0", "")[:LONGEST_DESCRIPTION]


def store(resource: Resource, outcome: Outcome) -> None:
    """The caller holds the resource's lock, and has checked that it may be changed."""
    description = storable(outcome.description)
    lookup = Lookup(
        pk=resource.pk, state=outcome.state, work=outcome.work, **Lookup.place_of(resource), **outcome.credit
    )
    lookup.candidates, lookup.taken = outcome.candidates, description if outcome.credit else ""
    lookup.is_episode_plot = outcome.is_episode_plot
    drop_poster(resource)
    if outcome.poster and not resource.poster:
        artwork.store_poster(resource, outcome.poster)
        lookup.has_poster = True
    if outcome.owed_poster:
        lookup.poster_url, lookup.poster_due = outcome.owed_poster, timezone.now() + posters.FIRST_RETRY
    if outcome.state != Lookup.State.CHOSEN:
        lookup.rejected = _rejection_after(resource, outcome)
    lookup.save()
    by_person = outcome.state == Lookup.State.CHOSEN
    if (description, by_person) != (resource.description, resource.described_by_person):
        resource.description, resource.described_by_person = description, by_person
        resource.save(update_fields=["description", "described_by_person"])


def _rejection_after(resource: Resource, outcome: Outcome) -> str:
    earlier = Lookup.objects.filter(pk=resource.pk).values_list("rejected", flat=True).first() or ""
    if outcome.state != Lookup.State.REJECTED:
        return earlier
    return (
        fingerprint(resource.description) if (outcome.is_editors and resource.description) or not earlier else earlier
    )


def drop_poster(resource: Resource) -> None:
    """Remove a file's poster, if it came with a description."""
    if resource.poster and Lookup.objects.filter(pk=resource.pk, has_poster=True).update(has_poster=False):
        artwork.clear_poster(resource)


def packed(scores: list[Score]) -> list[dict[str, Any]]:
    """Hopeless candidates are kept only for want of better ones."""
    hopeful = [score for score in scores if score.percentage >= WORTH_KEEPING]
    rows = [asdict(score) for score in (hopeful or scores)[:CANDIDATES_KEPT]]
    for row in rows:
        row["candidate"]["ids"] = sorted(row["candidate"]["ids"])
    return rows


def unpacked(rows: list[dict[str, Any]]) -> list[Score]:
    return [Score(_candidate(**row["candidate"]), row["penalties"], tuple(row["agreements"])) for row in rows]


def _candidate(ids: Iterable[list[str]] = (), **values: Any) -> Candidate:
    return Candidate(ids=frozenset((scheme, value) for scheme, value in ids), **values)
