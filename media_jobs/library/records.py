"""Turns a bundle of files into the rows of its work."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import Any, NamedTuple

from media_jobs.descriptions.likeness import draws_on
from media_jobs.library.files import File
from media_jobs.library.grouping import IN_PARTS, Bundle
from media_jobs.library.models import LONGEST_LABEL, LONGEST_TITLE, Label, Work
from wiki.core.shown import fingerprint
from wiki.resources import descriptions
from wiki.resources.models import sortable

# The labels of a description's sections, as sources and people write them.
GENRES = ("genres", "genre", "subjects", "categories")
CREATORS = ("by", "author", "authors", "artist", "director", "directors", "directed by", "credits", "creator")
YEARS = ("year", "released")
PLOTS = ("", "summary", "plot", "abstract")
MOST_LABELS = 12  # Of one kind.
LONGEST_WORDS = 600  # PostgreSQL indexes no row of over 2,700 bytes.
LONGEST_SORT_TITLE = 100
ARTICLE = re.compile(r"^(?:the|an?) (?=\w)")
DISAMBIGUATION = re.compile(r" \([^()]*\b(?:film|series|miniseries|novel|book|album|comics?)\)$")
UNDATED = datetime.fromtimestamp(0, UTC)


class Record(NamedTuple):
    """The values of a `Work`, and of its `Part`s and `Label`s."""

    work: dict[str, Any]
    parts: list[dict[str, Any]]
    labels: list[dict[str, str]]

    @property
    def digest(self) -> str:
        return fingerprint(*self)


def record_of(bundle: Bundle) -> Record:
    """A description, which a person may have written, outranks tags, and tags outrank the name."""
    members, lead = bundle.members, bundle.lead.file
    facts = max((member.facts for member in members), key=lambda facts: (facts.is_tagged, bool(facts.summary)))
    said = _sections(_description_of(bundle))
    title = facts.title if facts.is_tagged else _matched_title(lead) or facts.title
    creators = _listed(said, CREATORS) or _split([facts.creator])
    if facts.kind == Work.Kind.ALBUM and len({member.facts.creator for member in members}) > 1:
        creators = _split([member.facts.creator for member in members])
    series = _said(said, ("series",))[:1] or [facts.series]
    year = re.match(r"\d{4}", "".join(_said(said, YEARS)))
    names = {Label.Kind.GENRE: _listed(said, GENRES) or facts.genres, Label.Kind.CREATOR: creators}
    names[Label.Kind.SERIES] = series
    cover = bundle.artwork or next((file for file, _facts in members if file.poster), lead)
    work = {
        "lead_id": lead.pk,
        "kind": str(facts.kind),
        "title": title[:LONGEST_TITLE],
        "sort_title": ARTICLE.sub("", sortable(title))[:LONGEST_SORT_TITLE],
        "year": int(year[0]) if year else facts.year,
        "creator": ", ".join(creators)[:LONGEST_TITLE],
        "sort_creator": _surname_first(creators[0], facts.kind) if creators else "",
        "added": max(file.created or UNDATED for file, _facts in members),
        "length": len(bundle.parts),
        "cover_id": cover.pk,
        "words": searchable(" ".join([title, *creators, *series])).encode()[:LONGEST_WORDS].decode(errors="ignore"),
        "summary": "\n".join(_said(said, PLOTS)) or facts.summary,
    }
    return Record(work, _parts_of(bundle), _labels_of(names))


def searchable(text: str) -> str:
    """Words without case, accents or punctuation."""
    return " ".join(re.findall(r"\w+", sortable(re.sub("['’]", "", text)))).replace("_", " ")


def key_of(name: str) -> str:
    return sortable(name)[:LONGEST_LABEL]


def _description_of(bundle: Bundle) -> str:
    """A show's description is one that its episodes share, or that a source gave, and not one episode's plot."""
    files = [file for file, _facts in bundle.members if file.description]
    if bundle.lead.facts.kind != Work.Kind.SHOW:
        return max(files, key=lambda file: file.is_described_by_person).description if files else ""
    if any(facts.summary for _file, facts in bundle.members):
        return ""
    counts = Counter(file.description for file in files)
    shared = (file for file in files if counts[file.description] > 1 or _matched_title(file))
    return next((file.description for file in shared), "")


def _matched_title(file: File) -> str:
    is_credited = file.matched_text and draws_on(file.description, file.matched_text)
    return DISAMBIGUATION.sub("", file.matched_title or "") if is_credited else ""


def _sections(description: str) -> dict[str, list[str]]:
    return {label.casefold(): lines for label, lines in descriptions.sections(description)} if description else {}


def _said(sections: dict[str, list[str]], labels: tuple[str, ...]) -> list[str]:
    return next((sections[label] for label in labels if label in sections), [])


def _listed(sections: dict[str, list[str]], labels: tuple[str, ...]) -> list[str]:
    return _split(_said(sections, labels))


def _split(lines: list[str]) -> list[str]:
    """Part "Joel Coen, Ethan Coen", but not "Melville, Herman" or "Earth, Wind & Fire"."""
    names: list[str] = []
    for text in (text.strip() for line in lines for text in re.split(r"[;|]", line)):
        parts = text.split(", ")
        names += parts if all(" " in part for part in parts) else [text]
    return list(dict.fromkeys(filter(None, names)))


def _surname_first(name: str, kind: str) -> str:
    forenames, _space, surname = name.rpartition(" ")
    is_as_written = "," in name or kind in IN_PARTS
    return sortable(name if is_as_written else f"{surname} {forenames}")[:LONGEST_SORT_TITLE]


def _labels_of(names: dict[Label.Kind, list[str]]) -> list[dict[str, str]]:
    names[Label.Kind.GENRE] = [genre for line in names[Label.Kind.GENRE] for genre in re.split(r", | / ", line)]
    labels = {
        (kind.value, key_of(name)): name[:LONGEST_LABEL]
        for kind, listed in names.items()
        for name in listed[:MOST_LABELS]
        if name
    }
    return [{"kind": kind, "key": key, "name": name} for (kind, key), name in labels.items()]


def _parts_of(bundle: Bundle) -> list[dict[str, Any]]:
    placed = [(position, member) for position, versions in enumerate(bundle.parts) for member in versions]
    return [
        {
            "resource_id": file.pk,
            "position": position,
            "division": facts.division,
            "number": facts.number,
            "title": facts.part_title[:LONGEST_TITLE],
        }
        for position, (file, facts) in [*placed, *((None, extra) for extra in bundle.extras)]
    ]
