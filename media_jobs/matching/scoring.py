"""A candidate's score is 100 less its named penalties, under the reading that suits it best."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from media_jobs.matching.doubts import CREATOR_RUN_ON, LITTLE, SOME
from media_jobs.matching.ids import Ids
from media_jobs.matching.kinds import BOOK, COMIC, FILM, OTHER, TV, kind_in
from media_jobs.matching.leftovers import Setting, spans
from media_jobs.matching.marks import BRACKETS, DASH, YEAR
from media_jobs.matching.names import Reading, tidy
from media_jobs.matching.paths import Clues
from media_jobs.matching.text import fold, names_person, words

CONTRADICTION = 30  # Alone, it rules out a match: "Alien (1986)" for the film of 1979.
ARTICLE = 9  # "Matrix" for "The Matrix".
SUBTITLE = 11  # "Dr. Strangelove" for "Dr. Strangelove or: How I Learned to Stop Worrying".
LATER_PART = 21  # "Earthsea" for "Tales from Earthsea: Earthsea", with no year to back it. It rules out a match.
TYPO = 6  # "Casablanka". A third of the distance between the spellings is added.
OTHER_TITLE = 19  # "Alien Nation" for "Alien". All of that distance is added.
LETTERS_PER_TYPO = 20  # A title gets one typo, and one more for each so many letters.
SHORTEST_WITH_A_TYPO = 6  # "Alien" is no typo for "Allen".
YEAR_OFF_BY_ONE = 9  # "Casablanca (1943)".
YEAR_UNKNOWN = 5  # The name has a year, and the source has none.
OTHER_EDITION = 9  # "Dune (2005).epub" for the book of 1965.
SAME_AUTHORS_EDITION = 3  # "Frank Herbert - Dune (2005).epub".
CREATOR_UNKNOWN = 10  # The name has a creator, and the source has none.
UNCONFIRMED = 10  # A loose fit, with neither year nor creator to back it.
# "Bram Stoker's Dracula" is Dracula, but "Daddy's Home" is not Home.
BRAND = re.compile(r"^(?:Marvel|Disney|DC|(?!(?:The|An?|My) )[\w.]+(?: [\w.]+){1,2})['’]s ")

Penalties = dict[str, int]


@dataclass
class Candidate:
    title: str
    url: str
    year: int | None = None
    creator: str = ""
    kind: str = ""
    ids: Ids = frozenset()
    source: int = 0
    poster: str = ""
    detail_url: str = ""
    fields: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if qualifier := self._qualifier:
            year = re.search(YEAR, qualifier[0])
            self.year = self.year or (int(year[0]) if year else None)
            if self.kind in ("", OTHER):
                self.kind = kind_in(qualifier[0]) or self.kind

    @property
    def _qualifier(self) -> re.Match[str] | None:
        """The brackets that end a title such as "Alien (1979 film)" or "Mort (Discworld, #4)"."""
        match = re.search(r"(?<=\S) \([^()]*\)$", self.title)
        return match if match and (kind_in(match[0]) or re.search(rf"{YEAR}|#\d", match[0])) else None

    @cached_property
    def name(self) -> str:
        return tidy(self.title[: self._qualifier.start()] if self._qualifier else self.title)

    @cached_property
    def short_names(self) -> list[str]:
        """What people call it for short: without its subtitle, its series or its brackets."""
        parts = [part for piece in DASH.split(self.name) for part in re.split(r": |; | / |,? [Oo]r,? ", piece)]
        return [*parts, " ".join(parts[:-1]), BRACKETS.sub("", self.name), BRAND.sub("", self.name)]


@dataclass(frozen=True)
class Score:
    candidate: Candidate
    penalties: Penalties
    agreements: tuple[str, ...] = ()  # Evidence beyond the title: "id", "year" or "creator".
    read_as: str = ""  # The title that was compared.

    @property
    def percentage(self) -> int:
        return max(0, 100 - sum(self.penalties.values()))


def rank(clues: Clues, candidates: Iterable[Candidate]) -> list[Score]:
    """The best first. Among equals, the title that explains more of the name, and then the order given."""
    scores = [_score(clues, candidate) for candidate in candidates]
    if any("id" in score.agreements for score in scores):
        scores = [
            s if "id" in s.agreements else replace(s, penalties=s.penalties | {"id": CONTRADICTION}) for s in scores
        ]
    spellings = {fold(reading.title).letters for reading in clues.readings}

    def order(score: Score) -> tuple[int, int, bool]:
        title = fold(score.candidate.name)
        return -score.percentage, -len(title.key), title.letters not in spellings

    return sorted(scores, key=order)


def _score(clues: Clues, candidate: Candidate) -> Score:
    if clues.ids & candidate.ids:
        return Score(candidate, {}, ("id",))
    readings = [variant for reading in clues.readings for variant in _with_creator(reading, candidate)]
    scores = (_score_reading(clues, reading, candidate) for reading in readings or [Reading("")])
    return max(scores, key=lambda score: (score.percentage, len(score.agreements)))


def _with_creator(reading: Reading, candidate: Candidate) -> Iterator[Reading]:
    """Yield the reading, and also one such as "frank herbert dune" split where this candidate's creator ends."""
    yield reading
    parts, known = words(reading.title), {*words(candidate.creator), "and", "by", "de", "di", "par", "por", "von"}
    if candidate.creator and not reading.creator and known.intersection(parts):
        for cut in range(1, len(parts)):
            head, tail = " ".join(parts[:cut]), " ".join(parts[cut:])
            for title, creator in ((head, tail), (tail, head)):
                if all(len(word) < 2 or word in known for word in creator.split()) and names_person(
                    creator, candidate.creator
                ):
                    yield replace(reading, title=title, creator=creator).doubted(CREATOR_RUN_ON)


def _score_reading(clues: Clues, reading: Reading, candidate: Candidate) -> Score:
    agreements = ["year"] if reading.year and reading.year == candidate.year else []
    penalties: Penalties = {}
    penalties |= _year(clues, reading, candidate) | {"reading": reading.doubt}
    claimed = [reading.creator] if reading.creator else clues.folders
    if candidate.creator and any(names_person(name, candidate.creator) for name in claimed):
        agreements.append("creator")
    elif candidate.creator and (reading.creator or clues.author_folder):
        penalties["creator"] = CONTRADICTION
    elif reading.creator:
        penalties["creator_unknown"] = CREATOR_UNKNOWN
    fits = [_title(reading.title, candidate), *_among_other_words(clues, reading, candidate, agreements)]
    penalties = min(fits, key=lambda fit: sum(fit.values())) | penalties
    if candidate.kind and clues.kinds and candidate.kind not in _fitting(clues.kinds):
        penalties["kind"] = 2 * CONTRADICTION
    if {scheme for scheme, _ in clues.ids} & {scheme for scheme, _ in candidate.ids} - {"isbn"}:
        penalties["id"] = CONTRADICTION
    if "subtitle" in penalties and "year" not in agreements and not _leads(reading.title, candidate):
        penalties["subtitle"] = LATER_PART
    if "edition" in penalties and "creator" in agreements:
        penalties["edition"] = SAME_AUTHORS_EDITION
    is_loose = reading.doubt >= SOME
    if "article" in penalties:  # People drop one far more often than they add one.
        is_loose = reading.doubt >= LITTLE or fold(reading.title).key != fold(reading.title).bare
    if not agreements and (is_loose or penalties.keys() & {"title", "subtitle", "creator_unknown"}):
        penalties["unconfirmed"] = UNCONFIRMED
    penalties = {name: points for name, points in penalties.items() if points}
    return Score(candidate, penalties, tuple(agreements), reading.title)


def _among_other_words(clues: Clues, reading: Reading, candidate: Candidate, agreed: list[str]) -> Iterator[Penalties]:
    for span in spans(candidate.name, reading.title):
        is_credited = "creator" in agreed or any(names_person(text, candidate.creator) for text in span.phrases())
        setting = Setting(
            year=candidate.year,
            same_year="year" in agreed,
            creator=candidate.creator if is_credited else "",
            lacks_creator=not is_credited and not clues.kinds & {FILM, TV},
            is_shelved=len(clues.kinds) == 1,
            name_may_precede=FILM in clues.kinds,
            episode_may_follow=clues.kinds == {TV} and not clues.is_part,
        )
        yield {"extra_words": span.cost(setting)}


def _leads(title: str, candidate: Candidate) -> bool:
    """Whether a short name starts the title, and only that. Elsewhere it may be a series, or another work's title."""
    bare = fold(title).bare
    names = (fold(name).bare for name in (candidate.name, BRAND.sub("", candidate.name)))
    return any(name.startswith(bare) and bare not in name.removeprefix(bare) for name in names)


def _fitting(kinds: frozenset[str]) -> frozenset[str]:
    return kinds | {BOOK, COMIC} if kinds & {BOOK, COMIC} else kinds


def _title(title: str, candidate: Candidate) -> Penalties:
    ours, theirs = fold(title), fold(candidate.name)
    if ours.equals(theirs) or ours.equals(fold(candidate.title)):
        return {}
    if ours.bare and ours.bare == theirs.bare:
        return {"article": ARTICLE}
    if ours.bare and any(ours.bare == fold(name).bare for name in candidate.short_names):
        return {"subtitle": SUBTITLE}
    distance = round(100 - max(fuzz.ratio(ours.key, theirs.key), fuzz.ratio(ours.letters, theirs.letters)))
    edits = min(OSA.distance(ours.key, theirs.key), OSA.distance(ours.letters, theirs.letters))
    is_typo = edits <= 1 + len(theirs.key) // LETTERS_PER_TYPO and len(theirs.key) >= SHORTEST_WITH_A_TYPO
    penalties = {"title": TYPO + distance // 3 if is_typo else OTHER_TITLE + distance}
    return penalties | ({"sequel": CONTRADICTION} if ours.numbers != theirs.numbers else {})


def _year(clues: Clues, reading: Reading, candidate: Candidate) -> Penalties:
    if not reading.year or reading.year == candidate.year:
        return {}
    if not candidate.year:
        return {"year_unknown": YEAR_UNKNOWN}
    if BOOK in clues.kinds and candidate.kind in ("", BOOK):
        return {"edition": OTHER_EDITION}
    return {"year_near": YEAR_OFF_BY_ONE} if abs(reading.year - candidate.year) == 1 else {"year": CONTRADICTION}
