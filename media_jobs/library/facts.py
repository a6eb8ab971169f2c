"""What one file says about the work that it belongs to."""

import re
from dataclasses import dataclass, field
from posixpath import splitext

from media_jobs.descriptions.local import Metadata
from media_jobs.library.models import Work
from media_jobs.matching import kinds, names
from media_jobs.matching.folders import DISC, EXTRA, home_of, work_in
from media_jobs.matching.marks import BRACKETS, EPISODE, ISSUE_NUMBER, RELEASE_TAG, YEAR
from media_jobs.matching.names import Reading
from media_jobs.matching.paths import Clues, read
from media_jobs.matching.spacing import spaced
from media_jobs.matching.text import fold

Kind = Work.Kind
NOT_WORKS = (".txt", ".rtf", ".ifo", ".bup")
EXTRAS_FOLDER = re.compile(r"(?i)extras|featurettes|samples?|trailers|interviews|deleted scenes|behind the scenes")
TRACK = re.compile(r"(?:(?P<disc>\d)-)?(?P<number>\d{1,3})\b[\s._-]*(?P<title>.*)")
DATED = re.compile(rf"[(\[]{YEAR}[)\]]|[ ._]{YEAR}$")
LARGEST_NUMBER = 99_999


@dataclass
class Facts:
    kind: str
    key: str  # The same for the files of one work that lie together.
    title: str
    year: int = 0
    creator: str = ""
    genres: list[str] = field(default_factory=list)
    series: str = ""
    summary: str = ""
    is_tagged: bool = False  # Whether the title is from tags or a sidecar, and not only from the name.
    is_extra: bool = False
    division: int | None = None
    number: int | None = None
    part_title: str = ""


def could_be_work(name: str) -> bool:
    extension = splitext(name)[1].lower()
    return bool(kinds.BY_EXTENSION.get(extension[1:])) and extension not in NOT_WORKS


def facts_of_entry(library: str, folder: str, name: str) -> Facts:
    """A catalogue entry is named by its title, and is of the kind that its library's title names."""
    dated = re.fullmatch(r"(.+) \((\d{4})\)", name)
    kind = kinds.kind_in(library)
    title, year = (names.tidy(dated[1]), int(dated[2])) if dated else (name, 0)
    return Facts(kind if kind in Kind.values else Kind.OTHER, f"{folder}/{name}", title, year)


def facts_of_file(library: str, folder: str, name: str, metadata: list[Metadata]) -> Facts:
    """`library` is the page's title. `metadata` is what the file and its sidecars say, the most particular first."""
    stem, extension = splitext(name)
    above, _slash, innermost = folder.rpartition("/")
    is_in_extras = bool(above and EXTRAS_FOLDER.fullmatch(innermost))
    clues = read("/".join(filter(None, (library.replace("/", " "), folder, name))))
    reading = clues.readings[0] if clues.readings else Reading(stem)
    of_work = [said for said in metadata if not said.is_of_episode]
    tagged_title = _first(of_work, "title")
    facts = Facts(
        kind=_kind_of(extension.lower(), clues, metadata),
        key=f"{folder}/{work_in(stem, innermost) or stem}",
        title=tagged_title or reading.title,
        year=int(_first(of_work, "year") or reading.year or 0),
        creator=_first(of_work, "creator") or reading.creator or clues.author_folder,
        genres=list(next((said.genres for said in of_work if said.genres), ())),
        series=_first(of_work, "series"),
        summary=_first(of_work, "prose"),
        is_tagged=bool(tagged_title),
        division=_number(_first(metadata, "division")),
        number=_number(_first(metadata, "number")),
        part_title=_first(metadata, "part_title"),
    )
    if facts.kind in (Kind.FILM, Kind.SHOW) and (is_in_extras or EXTRA.search(stem)):
        return Facts(Kind.FILM, f"{folder}/{stem}", stem, is_extra=True)
    if facts.kind == Kind.SHOW:
        _place_episode(facts, folder, stem, reading)
    elif facts.kind in (Kind.ALBUM, Kind.AUDIOBOOK):
        _place_track(facts, folder, stem, is_alone=extension.lower() == ".m4b")
    elif facts.kind == Kind.COMIC:
        _place_issue(facts, folder, stem, reading)
    elif facts.kind == Kind.FILM:
        _place_film(facts, folder, stem, reading)
    return facts


def home_above(folder: str) -> tuple[str, ...]:
    """The home of the work that an extra in this folder goes with."""
    above, _slash, innermost = folder.rpartition("/")
    return home_of(above if EXTRAS_FOLDER.fullmatch(innermost) else folder)


def _first(metadata: list[Metadata], name: str) -> str:
    return next((value for said in metadata if (value := getattr(said, name))), "").replace("\0", "")


def _number(text: str | None) -> int | None:
    digits = re.search(r"\d+", text or "")
    return min(int(digits[0][:9]), LARGEST_NUMBER) if digits else None


def _kind_of(extension: str, clues: Clues, metadata: list[Metadata]) -> str:
    possible = kinds.BY_EXTENSION[extension[1:]]
    if kinds.FILM in possible:
        is_episode = clues.is_part or any(said.is_of_episode for said in metadata)
        return Kind.SHOW if is_episode else Kind.FILM
    if extension in (".m4b", ".aax", ".aaxc"):
        return Kind.AUDIOBOOK
    if kinds.ALBUM in possible:
        return Kind.AUDIOBOOK if clues.kinds == {kinds.BOOK} else Kind.ALBUM
    return Kind.COMIC if kinds.COMIC in possible else Kind.BOOK


def _place_episode(facts: Facts, folder: str, stem: str, reading: Reading) -> None:
    text = spaced(stem)
    marks = [*EPISODE.finditer(text), *EPISODE.finditer(spaced(folder.rpartition("/")[2]))]
    seasons = (_number(mark["s1"] or mark["s2"] or mark["s3"] or mark["s4"]) for mark in marks)
    episodes = map(_episode_in, marks)
    facts.key = f"{home_of(folder)}/{fold(facts.title).key}/{reading.year}"
    facts.division = next((season for season in seasons if season is not None), reading.season)
    facts.number = next((episode for episode in episodes if episode is not None), reading.episode)
    if folder.lower().endswith("specials"):
        facts.division = 0
    if mark := _episode_mark(text):
        after = RELEASE_TAG.split(BRACKETS.sub("", text[mark.end() :]))[0]
        facts.part_title = facts.part_title or names.tidy(re.sub(r"(?i)^(?:-?e\d+)+", "", after))
    elif numbered := TRACK.fullmatch(text):
        facts.number = int(numbered["number"])
        facts.part_title = facts.part_title or numbered["title"]


def _episode_mark(text: str) -> re.Match[str] | None:
    """The mark that an episode's own title follows: the one that numbers it, or else the first."""
    marks = list(EPISODE.finditer(text))
    numbering = [mark for mark in marks if _episode_in(mark) is not None]
    return next(iter(numbering or marks), None)


def _episode_in(mark: re.Match[str]) -> int | None:
    return _number(mark["e1"] or mark["e2"] or mark["e3"] or mark["e4"])


def _place_track(facts: Facts, folder: str, stem: str, *, is_alone: bool) -> None:
    numbered, disc = TRACK.fullmatch(stem), DISC.search(folder.rpartition("/")[2])
    if facts.is_tagged:
        facts.key = f"{home_of(folder)}/{fold(facts.title).key}"
    elif folder and not is_alone:
        facts.key = str(home_of(folder))
    facts.division = facts.division or _number(disc[0] if disc else numbered["disc"] if numbered else None)
    facts.number = facts.number or (int(numbered["number"]) if numbered else None)
    facts.part_title = facts.part_title or (numbered and numbered["title"]) or stem


def _place_issue(facts: Facts, folder: str, stem: str, reading: Reading) -> None:
    """Each issue is a work, and its series leads to the others."""
    facts.key = f"{folder}/{stem}"
    if facts.number is None and (issue := ISSUE_NUMBER.search(BRACKETS.sub("", spaced(stem)).strip())):
        facts.number, facts.series = _number(issue[0]), facts.series or reading.title
    if facts.series and facts.number is not None:
        issue_title = f"{facts.series} #{facts.number}"
        facts.title = f"{issue_title}: {facts.title}" if facts.is_tagged else issue_title
        facts.is_tagged = True


def _place_film(facts: Facts, folder: str, stem: str, reading: Reading) -> None:
    if disc := DISC.search(f"{folder.rpartition('/')[2]}/{stem}"):
        facts.number = _number(disc[0])
    if facts.is_tagged:
        return
    facts.creator = ""
    if fold(reading.title).letters not in fold(stem).letters:  # The folder names it, and its clips are its parts.
        facts.part_title = stem
    elif not (disc or DATED.search(stem) or RELEASE_TAG.search(stem)):  # A home video's every word counts.
        facts.title = stem.replace("_", " ")
