"""Gathers files into works, and puts each work's parts in order. This touches neither database nor disk."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from media_jobs.library.facts import Facts, home_above
from media_jobs.library.files import File, Files
from media_jobs.library.models import Work
from media_jobs.matching.folders import home_of
from wiki.resources.models import sortable

Kind = Work.Kind
IN_PARTS = (Kind.SHOW, Kind.ALBUM, Kind.AUDIOBOOK)
PICTURES = (".jpg", ".jpeg", ".png", ".webp")
OWN_ARTWORK = ("-poster", "-cover", "")
FOLDER_ARTWORK = ("poster", "folder", "cover", "front")
PREFERRED_FORMATS = (".epub", ".cbz", ".pdf")  # Those that open in the browser.
LAST = 10**6

_home_of = lru_cache(maxsize=1024)(home_of)


class Member(NamedTuple):
    file: File
    facts: Facts


@dataclass
class Bundle:
    """The files of one work. Each of `parts` lists its versions, the best first."""

    parts: list[list[Member]]
    extras: list[Member] = field(default_factory=list)
    artwork: File | None = None

    @property
    def members(self) -> list[Member]:
        return [member for versions in self.parts for member in versions]

    @property
    def lead(self) -> Member:
        return self.parts[0][0]


def bundles_of(files: Files, members: list[Member]) -> list[Bundle]:
    main = [member for member in members if not member.facts.is_extra]
    bundles = [Bundle(_in_order(group)) for group in _joined(_lying_together(main))]
    residents: dict[tuple[str, ...], list[Bundle]] = defaultdict(list)
    for bundle in bundles:
        for home in {_home_of(member.file.folder) for member in bundle.members}:
            residents[home].append(bundle)
    booklets = _move_booklets(residents)
    bundles = [bundle for bundle in bundles if id(bundle) not in booklets]
    for bundle in bundles:
        bundle.artwork = _artwork_of(bundle, files, is_alone=len(residents[_home_of(bundle.lead.file.folder)]) == 1)
    by_stem = {(member.file.folder, member.file.stem): bundle for bundle in bundles for member in bundle.members}
    for extra in (member for member in members if member.facts.is_extra):
        home = home_above(extra.file.folder)
        namesake = by_stem.get((extra.file.folder, extra.file.stem.rpartition("-")[0]))
        if owner := namesake or (residents[home][0] if home and len(residents[home]) == 1 else None):
            owner.extras.append(extra)
        else:
            bundles.append(Bundle([[extra]]))
    return bundles


def _lying_together(members: list[Member]) -> list[list[Member]]:
    groups = defaultdict(list)
    for member in members:
        groups[member.facts.kind, member.facts.key].append(member)
    return list(groups.values())


def _joined(groups: list[list[Member]]) -> list[list[Member]]:
    """Join what is kept in several places. A title alone is too little to go on, except for a show's."""
    joined: dict[tuple, list[Member]] = defaultdict(list)
    for group in groups:
        file, facts = max(group, key=lambda member: member.facts.is_tagged)
        title = sortable(facts.title)
        if facts.kind == Kind.SHOW or (facts.kind == Kind.FILM and facts.year):
            identity: tuple = facts.kind, title, facts.year
        elif facts.is_tagged and facts.creator and not file.name.lower().endswith(".pdf"):  # A PDF's tags are junk.
            identity = facts.kind, title, facts.year, facts.creator, None if facts.kind in IN_PARTS else facts.number
        else:
            identity = facts.kind, facts.key
        joined[identity] += group
    return list(joined.values())


def _in_order(members: list[Member]) -> list[list[Member]]:
    if len(members) == 1:
        return [members]
    parts = defaultdict(list)
    for member in sorted(members, key=_preference):
        parts[_place_of(member)].append(member)
    return [parts[place] for place in sorted(parts)]


def _place_of(member: Member) -> tuple[int, int, str]:
    """Versions of one part have the same place. Specials, which are season 0, come last."""
    file, facts = member
    if facts.kind == Kind.FILM:
        return 0, facts.number or 0, sortable(facts.part_title)
    if facts.kind not in IN_PARTS:
        return 0, 0, ""
    division = LAST if facts.division == 0 else facts.division or 1
    if facts.kind == Kind.SHOW and facts.number is not None:
        return division, facts.number, ""
    return division, facts.number or LAST, sortable(file.stem)


def _preference(member: Member) -> tuple[int, int]:
    name = member.file.name.lower()
    ranks = (rank for rank, extension in enumerate(PREFERRED_FORMATS) if name.endswith(extension))
    return next(ranks, LAST), -member.file.size


def _move_booklets(residents: dict[tuple[str, ...], list[Bundle]]) -> set[int]:
    """Make extras of the PDFs in a folder that otherwise holds one album, and return their bundles' ids."""
    moved = set()
    for home, bundles in residents.items():
        is_pdf = [all(member.file.name.lower().endswith(".pdf") for member in bundle.members) for bundle in bundles]
        if home and Counter(is_pdf)[False] == 1 and (owner := bundles[is_pdf.index(False)]).lead.facts.kind in IN_PARTS:
            booklets = [bundle for bundle in bundles if bundle is not owner]
            owner.extras += [member for booklet in booklets for member in booklet.members]
            moved |= set(map(id, booklets))
            bundles[:] = [owner]
    return moved


def _artwork_of(bundle: Bundle, files: Files, *, is_alone: bool) -> File | None:
    """A folder's picture stands for a work only if no other work shares the folder."""
    lead = bundle.lead.file
    places = []
    if bundle.lead.facts.kind != Kind.SHOW:
        places += [(file.folder, file.stem + ending) for file, _facts in bundle.members for ending in OWN_ARTWORK]
    if is_alone:
        above = lead.folder.rpartition("/")[0]
        folders = [above, lead.folder] if _home_of(above) == _home_of(lead.folder) else [lead.folder]
        places += [(folder, stem) for folder in folders for stem in FOLDER_ARTWORK]
        places += [(lead.folder, f"{lead.folder.rpartition('/')[2]}-poster")]
    found = (files.named(folder, stem + extension) for folder, stem in places for extension in PICTURES)
    return next(filter(None, found), None)
