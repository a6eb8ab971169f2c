"""Which folders and files belong to one work."""

import re

from media_jobs.matching import names
from media_jobs.matching.marks import EPISODE, RELEASE_TAG, YEAR
from media_jobs.matching.paths import is_season
from media_jobs.matching.text import fold

DISC = re.compile(r"(?i)(?<![^\W_])(?:(?:cd|dis[ck]|dvd|part)[ ._-]?\d{1,2}\b|video[ _]ts$)")
VERSION = re.compile(r"(?i)(?:cd|dis[ck]|part) ?\d+$|\{edition-|\b(?:3d|hd|sd|imax|theatrical|uncut)\W*$")
EXTRA = re.compile(
    r"(?i)(?:^|[-._ ])(?:trailer|sample|teaser)[ -]?\d*$"
    r"|-(?:behindthescenes|clip|deleted(?:scene)?|extra|featurette|interview|other|scene|short)\d*$"
)


def home_of(folder: str) -> tuple[str, ...]:
    """The same for a show's or an album's own folder, and for those of its seasons or discs."""
    home: list[str] = []
    for name in filter(None, folder.split("/")):
        text = names.spaced(name)
        if is_season(name):
            continue
        if not (mark := EPISODE.search(text) or DISC.search(text)):
            home.append(fold(text).key or name)
        elif (title := fold(text[: mark.start()]).key) and not (home and home[-1].startswith(title)):
            home.append(title)
    return tuple(home)


def is_division(parent: str, name: str) -> bool:
    """Whether a folder is a season or a disc of what its parent holds."""
    return home_of(f"{parent}/{name}") == home_of(parent)


def work_in(stem: str, folder: str) -> str:
    """The same for all versions and parts of one film or book."""
    if re.search(rf"\({YEAR}\)", folder) and stem.startswith(f"{folder} - "):
        stem = folder
    text = names.spaced(stem)
    marks = (mark.start() for pattern in (RELEASE_TAG, VERSION) for mark in pattern.finditer(text))
    return fold(text[: min(filter(None, marks), default=None)]).letters
