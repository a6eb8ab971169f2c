"""The ways to read one file or folder name."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from media_jobs.matching import doubts
from media_jobs.matching.doubts import LITTLE, SLIGHT, SOME
from media_jobs.matching.leftovers import trimmed
from media_jobs.matching.marks import (
    BRACKETS,
    DASH,
    EPISODE,
    LEADING_NUMBER,
    RELEASE_TAG,
    YEAR,
)
from media_jobs.matching.spacing import spaced
from media_jobs.matching.text import ARTICLES, fold
from media_jobs.matching.vocabulary import says_nothing


class BareEpisode(NamedTuple):
    """A way to number an episode without saying that it is one."""

    pattern: str  # What follows the show's name. Its one group is the number.
    doubt: int  # Among shows. Elsewhere it is always `SOME`.
    example: str  # The tests check that this is read as an episode of "Lost".
    only_among_shows: bool = False


BARE_EPISODES = [
    BareEpisode(r" \d{1,2}[ -](\d\d)", LITTLE, "Lost 1-02"),
    BareEpisode(r" [-–‒] #?(\d{1,4})", SLIGHT, "Lost - 12"),
    BareEpisode(r"[ -](?:#|(?=0))(\d{2,4})", SLIGHT, "Lost 05"),
    BareEpisode(r" (?i:part|pt|chapter|no|nr|show|day|week)\.? ?(\d{1,3})", LITTLE, "Lost part 3"),
    BareEpisode(r" (\d{1,2}[012]\d)", LITTLE, "Lost 102"),
    BareEpisode(r" (\d{2,4})", doubts.BARE_EPISODE_NUMBER, "Lost 45"),
    BareEpisode(r" (\d)", doubts.BARE_EPISODE_NUMBER, "Lost 4", only_among_shows=True),  # Elsewhere it is a sequel.
]

_guessing = threading.Lock()  # guessit keeps its rules in a global.


@dataclass(frozen=True)
class Reading:
    title: str
    year: int | None = None
    creator: str = ""
    season: int | None = None
    episode: int | None = None
    doubt: int = 0

    def doubted(self, more: int) -> "Reading":
        return replace(self, doubt=self.doubt + more)


def tidy(title: str) -> str:
    title = " ".join(title.split()).rstrip(" -–—.,:;~|([{").lstrip(" -–—.,:;~|")
    return re.sub(rf"(?i)^(.+?), ({'|'.join(ARTICLES)})(?=$|:| - )", r"\2 \1", title)


def dated(name: str) -> Iterator[Reading]:
    """A number that looks like a year is read both as one and as part of the title."""
    if match := re.search(rf"[(\[{{](?:[^()\[\]]*?[ ,-])??({YEAR})(?:[ ,–-][^()\[\]]*)?[)\]}}]", name):
        before, after = name[: match.start()], name[match.end() :]
        yield Reading(before if re.search(r"\w", BRACKETS.sub("", before)) else after, int(match[1]))
        return
    name = tidy(name)
    outside_brackets = BRACKETS.sub(lambda group: "_" * len(group[0]), name)
    if matches := list(re.finditer(rf"(?<=[ ,.-]){YEAR}\b(?!['’]| #|[ .-][01]\d[ .-][0-3]\d\b)", outside_brackets)):
        yield Reading(name[: matches[-1].start()], int(matches[-1][0]))
    if match := re.match(rf"({YEAR})\b[ .-]+(.+)", name):
        yield Reading(match[2], int(match[1]))
    if match := re.fullmatch(r"(.+) ['’](\d\d)", name):
        yield Reading(match[1], int(match[2]) + (2000 if match[2] < "30" else 1900), doubt=SLIGHT)
    yield Reading(name)


def unbracketed(reading: Reading) -> Iterator[Reading]:
    """Read a title without its tags, and then with them, since "(500) Days of Summer" is a title too."""
    title = BRACKETS.sub(" ", reading.title)
    if (tag := RELEASE_TAG.search(title)) and tidy(title[: tag.start()]):
        title = title[: tag.start()]
    if tidy(title) != tidy(reading.title):
        yield replace(reading, title=tidy(title)).doubted(SLIGHT)
    yield replace(reading, title=tidy(reading.title))
    for core, cost in trimmed(tidy(title)):
        yield replace(reading, title=tidy(core)).doubted(cost)


def unnumbered(reading: Reading) -> Iterator[Reading]:
    """Also read a title without its leading number. "03 - Title" is surely numbered, and "13 Assassins" may be."""
    yield reading
    if match := LEADING_NUMBER.match(reading.title):
        surely = match["mark"].strip() or match[0].startswith("0")
        yield replace(reading, title=tidy(reading.title[match.end() :])).doubted(SLIGHT if surely else SOME)


def whole(name: str) -> Iterator[Reading]:
    for with_year in dated(name):
        for reading in unbracketed(with_year):
            yield from unnumbered(reading)


def video(name: str, *, episodic: bool) -> Iterator[Reading]:
    text = spaced(name)
    marker = EPISODE.search(text)
    numbers = (
        {key[0]: int(value) for key, value in marker.groupdict().items() if value and value.isdigit()} if marker else {}
    )
    for reading in whole((text[: marker.start()] or text[marker.end() :]) if marker else text):
        reading = replace(reading, season=numbers.get("s"), episode=numbers.get("e"))
        if not marker:
            yield from _bare_episodes(reading, episodic)
        yield reading
        if len(titles := re.split(r"(?i) \(?a\.?k\.?a\.? ", reading.title)) > 1:
            yield from (replace(reading, title=tidy(title)) for title in titles)
        if len(parts := DASH.split(reading.title)) > 1:
            yield replace(reading, title=tidy(parts[0])).doubted(SOME)
            in_series = not episodic and re.search(r" 0\d+$", parts[0])  # "James Bond 03 - Goldfinger"
            yield replace(reading, title=tidy(" - ".join(parts[1:]))).doubted(LITTLE if in_series else SOME)
        if reading.year and (translated := re.fullmatch(r".+ \((\D+)\)", reading.title)):
            yield replace(reading, title=translated[1]).doubted(SOME)
    # guessit takes 12 ms, and adds nothing to plain words, or where they end at a year or an episode's number.
    ends_plainly = re.match(rf"(?i)[^\d\[\]()]+(\({YEAR}\)$|(\({YEAR}\)[ -]*)?s\d\de\d\d|{YEAR} \d+p )", text)
    if not (ends_plainly or re.fullmatch(r"(?:[A-Z]?[a-z']++ ?)++", name)):
        yield from _guessed(name, episodic, bool(marker))
    if name.isalnum():
        yield Reading(name)  # "iBoy" is one word after all.
    if marker:
        yield from (reading.doubted(0 if reading.year else SLIGHT) for reading in whole(text))


def _bare_episodes(reading: Reading, episodic: bool) -> Iterator[Reading]:
    """Read a number after a title as an episode's. In "Show - 12" it surely is, and in "Room 222" it may be."""
    for rule in BARE_EPISODES:
        if rule.only_among_shows and not episodic:
            continue
        number = re.fullmatch(rf"(.+){rule.pattern}(?:v\d)?(?:[ .+-].*)?", reading.title)
        if number and not re.fullmatch(YEAR, number[2]):
            episode = replace(reading, title=tidy(number[1]), episode=int(number[2]))
            yield episode.doubted(rule.doubt if episodic else SOME)


@lru_cache(maxsize=1000)
def _guessed(name: str, episodic: bool, marked: bool) -> tuple[Reading, ...]:
    from guessit import guessit  # Slow to load, and most names do without.
    from guessit.api import GuessitException

    try:
        with _guessing:
            guess = guessit(name, {"type": "episode" if episodic else "movie", "single_value": True})
    except GuessitException:
        return ()
    reading = Reading(
        tidy(str(guess.get("title", ""))), guess.get("year"), "", guess.get("season"), guess.get("episode")
    )
    beside = {"alternative_title", "part", "film", "country"} | (set() if marked else {"episode", "episode_title"})
    cut_short = guess.keys() & beside
    tagged = guess.keys() & {"year", "screen_size", "source", "video_codec", "episode", "season", "edition"}
    noted = guess.keys() & {"other", "subtitle_language", "audio_codec", "audio_channels", "size", "website"}
    if cut_short or not (tagged or noted):
        return (reading.doubted(SOME),)
    return (reading.doubted(doubts.GUESSED_AMONG_TAGS if tagged else LITTLE),)


def credited(name: str, *, numbering: re.Pattern[str] | None = None) -> Iterator[Reading]:
    """Books, music and papers, where a creator may stand before or after the title."""
    text = spaced(name)
    if (
        " - " not in text and name.count("-") > 2 * (" " in name) and re.search("[_.A-Z]", name)
    ):  # Like Frank_Herbert-Dune.
        text = " - ".join(filter(None, map(spaced, name.split("-"))))
    if cited := re.fullmatch(rf"(\D+?)[ ,(-]+({YEAR})[a-z]?[ ).,-]+(\w.{{3,}})", text):  # Author (Year) Title.
        for reading in unbracketed(Reading(cited[3], int(cited[2]), tidy(cited[1]))):
            yield reading.doubted(SLIGHT)
    for reading in whole(text):
        if numbering and (number := numbering.search(reading.title)):
            yield (series := replace(reading, title=tidy(reading.title[: number.start()])))
            yield from _split(series)
        yield from _split(reading)
        yield reading
    if bracketed := re.match(r"[(\[](\D+?)[)\]](.+)", text):
        yield from (replace(reading, creator=bracketed[1]) for reading in whole(bracketed[2]))
    elif bracketed := re.match(r"(.+?)[(\[](\D+?)[)\]]", text):
        yield from (replace(reading, creator=bracketed[2]) for reading in whole(bracketed[1]))


def _split(reading: Reading) -> Iterator[Reading]:
    if by := re.fullmatch(r"(?i)(.+) by (.+)", reading.title):
        yield replace(reading, title=tidy(by[1]), creator=tidy(by[2]))
    if (owned := re.fullmatch(r"(.+?)['’]s (.+)", reading.title)) and is_like_a_person(owned[1]):
        yield replace(reading, title=owned[2], creator=owned[1]).doubted(doubts.POSSESSIVE_CREATOR)
    parts = [part for part in map(tidy, DASH.split(reading.title)) if part]
    if len(parts) > 1:
        ends = [(parts[0], parts[1:]), (parts[-1], parts[:-1])]
        ends = [end for end in ends if not says_nothing(end[0])]
        for creator, rest in sorted(ends, key=lambda end: not is_like_a_person(end[0])):
            for title in dict.fromkeys([" - ".join(rest), *reversed(rest)]):
                # Beside a series and its number, the other part is the title.
                beside_series = any(re.search(r"(?<!\w)\d{1,3}$", part) for part in rest if part != title)
                doubt = 0 if title == " - ".join(rest) else SLIGHT if beside_series else SOME
                yield from unnumbered(replace(reading, title=title, creator=creator).doubted(doubt))
        if len(parts) > 2:  # Whatever follows a title and its creator.
            yield from _split(replace(reading, title=" - ".join(parts[:2])).doubted(doubts.THIRD_PART_IGNORED))
        if re.search(r"\d$", parts[0]):
            yield replace(reading, title=" - ".join(parts[1:])).doubted(SLIGHT)
    if ":" in reading.title:
        yield replace(reading, title=reading.title.partition(":")[0]).doubted(SOME)


def is_like_a_person(text: str) -> bool:
    parts = text.replace(",", " ").lower().split()
    small_words = {"the", "of", "to", "in", "on", "and", "for", "my", "an", "with"}
    return (
        2 <= len(parts) <= 4
        and not small_words & set(parts)
        and parts[0] != "a"
        and not re.search(r"\d", text)
        and bool(fold(text).key)
    )
