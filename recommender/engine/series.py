"""Reads from a title which series an item belongs to, and where in it. Only files have a folder."""

import hashlib
import re
from typing import NamedTuple

START, END = r"(?<![^\W_])", r"(?![^\W_])"
EPISODE = re.compile(
    rf"{START}(?:s(?:eason)?[ ._-]?(\d{{1,2}})[ ._,-]*e(?:p|pisode)?[ ._-]?(\d{{1,3}})"
    r"|(\d{1,2})x(\d{2,3})"
    r"|(?:episode|ep|chapter|part|lecture|lesson|track)[ ._-]*()(\d{1,4}))(?!\d)"
    r"|第()(\d{1,4})[話话集章]"
)
# In any title but a file's name, these would be a version, a score or a day's news.
FILE_EPISODE = re.compile(rf"(?:{START}e(?=\d\d)|[ _]-[ _](?=\d\d)(?!(?:19|20)\d\d))()(\d{{2,4}})(?:v\d)?{END}")
DATE = re.compile(rf"{START}((?:19|20)\d\d)[ ._-](0[1-9]|1[0-2])[ ._-]([0-3]\d){END}")
TRACK = re.compile(r"(?:(\d)-(?=\d\d))?(\d{1,3})(?:[ ._-]+(?![ ._-]|\d+$)|$)")
LISTED = re.compile(r"\d+ ?[-.] ")
SURELY_A_TRACK = re.compile(rf"(?:\d-\d\d|0\d|0*1)(?!\d)|{LISTED.pattern}")  # Unlike "12 Angry Men".

SEASON_WORD = "season|series|staffel|saison|temporada|stagione|seizoen"
SEASON = re.compile(
    rf"(?:{START}(?:{SEASON_WORD}|s|dis[ck]|cd|book|vol|volume)[ ._-]*|第(?=\d+[季期]))(\d{{1,2}})(?!\d)"
)
ANY_SEASON = re.compile(rf"\d{{1,2}}|specials|(?:{SEASON_WORD}) \w+|\w+ season")
PERIOD = re.compile(r"[\d ._-]+")
EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,3}$")
TAG = re.compile(r"\[(?!\d{4}\])[^\[\]]*\]")
COPY = re.compile(r"^(?:(?:re|fwd?): *)+|\(\d{1,2}\)$|\bcopy$|\b(?:\d{3,4}p|4k)\b.*")
NOT_A_WORD = re.compile(r"[\W_]+")
PER_SEASON = 10_000
LONGEST_TITLE = 300


class Place(NamedTuple):
    """Names are given as numbers, with 0 for none."""

    family: int  # Shared by a show's episodes, or a title's copies.
    series: int = 0  # Shared by episodes that follow one another. Two shows of one name differ in it.
    episode: int = -1
    work: int = 0  # Shared by a file's copies.
    album: int = 0  # The series and episode that a leading number would mean, if its neighbours bear it out.
    track: int = -1


class Mark(NamedTuple):
    """The part of a name that numbers it, and the name before that."""

    show: str
    text: str
    season: str
    number: int
    is_date: bool = False


def place_of(title: str, folder: str) -> Place:
    name, is_file = EXTENSION.subn("", title[:LONGEST_TITLE].casefold())
    plain = _number(COPY.sub("", name))
    if not folder:
        if not (mark := _mark(EPISODE, name)):
            return Place(plain)
        show = _number(mark.show)
        return Place(show, show, int(mark.season or 0) * PER_SEASON + mark.number)

    folders, bare = folder.casefold().rstrip("/").split("/"), TAG.sub("", name).strip()
    mark = _mark(EPISODE, bare) or _mark(EPISODE, name)
    if is_file and not mark:
        mark = _date(bare) or _mark(FILE_EPISODE, bare)
    place = _in_folders(mark, bare, folders) if mark else Place(plain, work=plain)
    if (mark and mark.season) or not (track := TRACK.match(bare)) or not (is_file or LISTED.match(bare)):
        return place
    as_track = _in_folders(Mark("", "", track[1] or "", int(track[2])), bare, folders)
    return as_track if SURELY_A_TRACK.match(bare) else place._replace(album=as_track.series, track=as_track.episode)


def _mark(pattern: re.Pattern[str], name: str) -> Mark | None:
    if not (match := pattern.search(name)):
        return None
    season, number = (part for part in match.groups() if part is not None)
    return Mark(name[: match.start()], match[0], season, int(number))


def _date(name: str) -> Mark | None:
    match = DATE.search(name)
    return Mark(name[: match.start()], match[0], "", int("".join(match.groups())), is_date=True) if match else None


def _in_folders(mark: Mark, name: str, folders: list[str]) -> Place:
    """A series is a show in one place. Folders that only divide it, by season, disc or year, are all one place."""
    if mark.text and (own := re.search(rf"{re.escape(mark.text)}(?!\d)", folders[-1])):
        folders = [*folders[:-1], folders[-1][: own.start()]]  # The episode has a folder to itself.
    if mark.season or mark.is_date:
        folders = [folder for folder in folders if not (PERIOD if mark.is_date else ANY_SEASON).fullmatch(folder)]
    season, names = "0", []
    for part in (*folders, mark.show):
        if match := SEASON.search(part):
            part, season = part[: match.start()], match[1]
        names.append(part)
    series = _number(" ".join(sorted(set(NOT_A_WORD.split(" ".join(names))))))
    episode = mark.number + (0 if mark.is_date else int(mark.season or season) * PER_SEASON)
    work = _number(f"{series} {episode} {'' if mark.season else COPY.sub('', name)}")
    return Place(_number(names[-1]) or series, series, episode, work)


def _number(name: str) -> int:
    words = NOT_A_WORD.sub(" ", name).strip()
    return int.from_bytes(hashlib.blake2b(words.encode(), digest_size=7).digest()) if words else 0
