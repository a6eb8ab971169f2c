"""Everything that a whole path says about its file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from media_jobs.matching import doubts, names
from media_jobs.matching.doubts import LITTLE, MUCH, SOME
from media_jobs.matching.ids import Ids, split_ids
from media_jobs.matching.kinds import ALBUM, BOOK, BY_EXTENSION, COMIC, FILM, PAPER, TV, kind_in
from media_jobs.matching.marks import BRACKETS, COUNTED, DASH, EPISODE, ISSUE_NUMBER, RELEASE_TAG, TRACK_NUMBER, YEAR
from media_jobs.matching.names import Reading
from media_jobs.matching.spacing import spaced
from media_jobs.matching.text import fold, words
from media_jobs.matching.vocabulary import Sort, says_nothing, words_of

LONGEST_PART = 255
MOST_FOLDERS = 8
MOST_READINGS = 30

# A folder named with these words alone sorts works, and names none.
SHELF_WORDS = frozenset(
    """action adventure albums all and animation anime archive audio audiobooks best biography books cartoons children
    childrens classic classics collection comedies comedy comics crime documentaries documentary downloads drama ebooks
    english family fantasy favorites favourites fi fiction films foreign hd help historical history home horror kids
    library literature manga media misc mnt movies music my mystery new non nonfiction novels old other papers
    philosophy poetry read reference romance sci science scifi self series shows television thriller thrillers to tv uhd
    unread unsorted unwatched videos war watch watched western westerns young adult 4k 1080p 720p""".split()  # noqa: SIM905
)
SUBFOLDER = re.compile(
    r"(?i)(?:cd|dis[ck]|part|dvd|vol\.?|volume) ?\d+|video ts|bdmv|stream|extras|featurettes|samples?|subs"
    r"|\w|\d+s|\w-\w"
)
SEASON_FOLDER = re.compile(r"(?i)specials|\d{1,2}|\d+(?:st|nd|rd|th) season")
NAMELESS = re.compile(
    r"(?i)(?:movie|film|video|main|feature|main feature|book|ebook|audiobook|paper|full ?text|index|title"
    r"|track|chapter|part|cd|dis[ck]|vts|video ts|trailer|sample|untitled|img|vid|dsc|scan|document)[ t\d-]*"
    r"|0\d*|\d{1,2}|\W*|(?=.*\d)[\da-f ]{16,}"
)
LOOKS_LIKE = {
    COMIC: r"(?i)\(digital|#\d+ *(\(\d+\))?$|\b(vol(ume)?|issue|tome|chapter)[ .#-]*\d|\(of \d+\)|\b\d{3} \(\d{4}",
    ALBUM: r"(?i)\b(mp3|flac|kbps|m4a|\d?cd)\b|^[^.]+-\d{4}-\w+$",
    BOOK: r"(?i)\b(epub|pdf|mobi|azw3)\b|#\d+\)",
}


@dataclass(frozen=True)
class Clues:
    readings: tuple[Reading, ...]  # The likeliest first.
    kinds: frozenset[str] = frozenset()
    ids: Ids = frozenset()
    folders: tuple[str, ...] = ()  # Any may name the creator.
    author_folder: str = ""  # One that seems to.
    is_part: bool = False  # An episode or a track, which shares its description with the others.

    @property
    def work(self) -> str:
        """The same for all parts of one show or album, and empty for a file that stands alone."""
        if not (self.is_part and self.readings):
            return ""
        first = self.readings[0]
        return f"{fold(first.title).key} {first.year or ''} {fold(first.creator or self.author_folder).key}"[:300]


@lru_cache(maxsize=256)
def read(path: str) -> Clues:
    *folders, name = (part[:LONGEST_PART] for part in re.split(r"[/\\]", path.rstrip("/\\"))[-MOST_FOLDERS:])
    stem, extension = _split_extension(name)
    ids, stem = split_ids(stem)
    for place in reversed(range(len(folders))):
        found, folders[place] = split_ids(folders[place])
        ids = ids or found
    kinds = _kinds(stem, extension, folders)
    named = [folder for folder in folders if not _is_shelf(folder)]
    if kinds & {FILM, TV}:
        return _video(stem, named, Clues((), kinds, ids), folders)
    # The top folder is the library itself, however much it looks like a name.
    people = [text for folder in named if folder != folders[0] and names.is_like_a_person(text := spaced(folder))]
    people += [text for text in re.findall(r"[(\[]([^()\[\]]+)[)\]]", stem) if _is_author(text)]
    is_audio = ALBUM in BY_EXTENSION.get(extension, ())
    is_track = is_audio and bool(named)
    readings = _ranked(_credited(stem, named, kinds, is_audio))
    if kinds == {ALBUM} and (album := _numbered_album(folders)):
        readings = (album, *readings)
    people = [person for person in people if not any(fold(person).key in fold(r.title).key for r in readings[:1])]
    return Clues(readings, kinds, ids, tuple(map(spaced, named)), people[0] if people else "", is_track)


def _split_extension(name: str) -> tuple[str, str]:
    """A download in progress has one more ending, of its tool's choosing: "Alien.mkv.part"."""
    for pattern in (r"(.+)\.(\w+)", r"(.+)\.(\w+)\.[^.\s-]{1,10}"):
        if (match := re.fullmatch(pattern, name, re.DOTALL)) and match[2].lower() in BY_EXTENSION:
            return match[1], match[2].lower()
    return name, ""


def _is_author(text: str) -> bool:
    """Whether words in brackets name an author. More often they name a series, a publisher or a format."""
    other_words = SHELF_WORDS | {
        "edition",
        "press",
        "saga",
        "trilogy",
        "cycle",
        "chronicles",
        "book",
        "print",
        "version",
    }
    return names.is_like_a_person(text) and text.istitle() and not other_words.intersection(words(text))


def is_season(folder: str) -> bool:
    return bool(SEASON_FOLDER.fullmatch(folder) or EPISODE.match(spaced(folder)))


def _is_shelf(folder: str) -> bool:
    return set(words(folder)) <= SHELF_WORDS or bool(SUBFOLDER.fullmatch(folder.replace("_", " ")))


def _kinds(stem: str, extension: str, folders: list[str]) -> frozenset[str]:
    shelved = {kind_in(folder) for folder in folders if len(words(folder)) < 4 and set(words(folder)) & SHELF_WORDS}
    if extension:
        kinds = BY_EXTENSION[extension]
        return kinds & shelved or kinds
    if shelved := shelved & {FILM, TV, BOOK, COMIC, ALBUM, PAPER}:
        return frozenset(shelved)
    is_video = re.search(r"(?i)\d{3}p|[xh]\.?264|xvid|s\d+e\d|^\[", stem)
    looks = [
        kind for kind, pattern in LOOKS_LIKE.items() if not is_video and re.search(pattern, stem.replace("_", " "))
    ]
    return frozenset(looks[:1] or (FILM, TV))


def _video(stem: str, folders: list[str], clues: Clues, all_folders: list[str]) -> Clues:
    text = spaced(stem)
    in_season = any(map(is_season, folders[-1:])) and len(all_folders) > 1
    marker = EPISODE.search(text)
    numbered = bool(marker and (clues.kinds != {FILM} or marker["e1"]))
    episodic = numbered or in_season or clues.kinds == {TV} or bool(re.match(r"\[.+ - \d+\b", text))
    own = _ranked(names.video(stem, episodic=episodic))
    folders = _naming([folder for folder in folders if not is_season(folder)])
    if own and len(folders) and re.fullmatch(YEAR, folders[-1]) and not episodic and not NAMELESS.fullmatch(text):
        year = int(folders.pop())
        own = tuple(replace(reading, year=reading.year or year) for reading in own)
    above = _ranked(names.video(folders[-1], episodic=False)) if folders else ()
    if episodic and len(folders) > 1 and COUNTED.match(folders[-1]):  # A show, or a part of the one above it.
        show = (reading.doubted(doubts.SHOW_ABOVE_ITS_PART) for reading in names.video(folders[-2], episodic=False))
        above = _ranked([*(reading for reading in above if COUNTED.match(reading.title)), *show])
    starts_at_episode = episodic and bool(
        (marker and not names.tidy(text[: marker.start()])) or re.match(r"\d+\b", text)
    )

    if above and (
        NAMELESS.fullmatch(text) or starts_at_episode or (episodic and not marker and not _alike(own, above))
    ):
        readings = [*above, *(reading.doubted(MUCH) for reading in own)]
    elif NAMELESS.fullmatch(text) and not text.isdigit():
        readings = []
    else:
        doubt = SOME if above and above[0].year else MUCH
        if in_season:
            doubt = doubts.SHOW_ABOVE_ITS_SEASON
        if episodic and not marker and above and any(fold(r.title).equals(fold(above[0].title)) for r in own):
            doubt = LITTLE  # The show's name, and then the episode's.
        elif above and _stands_for(text, above[0]):
            doubt = LITTLE
        readings = [*_dated_by(own, above), *(reading.doubted(doubt) for reading in above)]
    is_part = numbered or in_season or (episodic and any(reading.episode for reading in own))
    return replace(
        clues, readings=_ranked(readings), kinds=frozenset({TV}) if is_part else clues.kinds, is_part=is_part
    )


def _credited(stem: str, folders: list[str], kinds: frozenset[str], is_audio: bool) -> Iterator[Reading]:
    text = spaced(stem)
    numbering = ISSUE_NUMBER if COMIC in kinds else TRACK_NUMBER if is_audio else None
    own = () if NAMELESS.fullmatch(text) else _ranked(names.credited(stem, numbering=numbering))
    above = _ranked(names.credited(_naming(folders)[-1])) if folders else ()
    if above and (not own or (is_audio and (BOOK not in kinds or re.search(r"(?i)^\d|\d\d$|(chapter|part) \d", text)))):
        yield from above
        yield from (reading.doubted(MUCH) for reading in own)
    else:
        yield from _dated_by(own, above)
        yield from (reading.doubted(LITTLE if _stands_for(text, above[0]) else MUCH) for reading in above)


def _numbered_album(folders: list[str]) -> Reading | None:
    """Read "Adele/21" as an album named by a number. A low one, or one below an album's folder, is a disc."""
    if len(folders) < 2 or not re.fullmatch(r"[4-9]|[1-9]\d", folders[-1]) or _is_shelf(artist := folders[-2]):
        return None
    is_artist = all(map(_is_shelf, folders[1:-2])) and not DASH.search(artist)
    return Reading(folders[-1], creator=spaced(artist)) if is_artist else None


def _naming(folders: list[str]) -> list[str]:
    """Return the folders without a "New folder" or "DVD rips" inside a work's own."""
    if len(folders) > 1 and says_nothing(text := spaced(folders[-1])) and not re.search(YEAR, text):
        return folders[:-1]
    return folders


def _stands_for(name: str, folder: Reading) -> bool:
    """Whether a file's name says no more than "main feature", or than its folder's initials."""
    initials, own = "".join(word[0] for word in words(folder.title)), words_of(name)
    if own and own[0].letters.rstrip("0123456789") == initials:
        return not any(word.is_telling for word in own[1:])
    return all(word.sort is Sort.REMARK for word in own)


def _alike(own: tuple[Reading, ...], above: tuple[Reading, ...]) -> bool:
    return any(fold(reading.title).bare.startswith(fold(above[0].title).bare) for reading in own)


def _dated_by(own: Iterable[Reading], above: Iterable[Reading]) -> Iterator[Reading]:
    """A folder of the same title lends its year."""
    years = {fold(reading.title).bare: reading.year for reading in above if reading.year}
    return (replace(reading, year=reading.year or years.get(fold(reading.title).bare)) for reading in own)


def _ranked(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """Each once, at its least doubt. Slight doubts leave the order alone: a name without its tags comes first."""
    best: dict[tuple[tuple[str, ...], int | None, str], Reading] = {}
    for reading in readings:
        key = words(reading.title), reading.year, reading.creator
        if key[0] and (key not in best or reading.doubt < best[key].doubt):
            best[key] = reading

    def order(reading: Reading) -> tuple[bool, int]:
        tagged = BRACKETS.search(reading.title) or RELEASE_TAG.search(reading.title)
        return bool(tagged) or reading.doubt >= MUCH, reading.doubt if reading.doubt >= LITTLE else 0

    return tuple(sorted(best.values(), key=order))[:MOST_READINGS]
