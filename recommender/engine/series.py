"""Reads from a title which series an item belongs to, and where in it."""

import hashlib
import re

EPISODE = re.compile(
    r"(?<![^\W_])(?:s(?:eason)?[ ._-]?(\d{1,2})[ ._,-]*e(?:p|pisode)?[ ._-]?(\d{1,3})"
    r"|(\d{1,2})x(\d{2,3})"
    r"|(?:episode|ep|chapter|part|lecture|lesson|track)[ ._-]*()(\d{1,4}))(?!\d)"
    r"|第()(\d{1,4})[話话集章]"
)
EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,3}$")
NUMBERED_FILE = re.compile(r"^()(\d{1,3})[ ._]*[-.] ?(?=\D)")
SEASON_FOLDER = re.compile(r"/(?:season|series|s)[ ._-]*\d+$")
COPY = re.compile(r"^(?:(?:re|fwd?): *)+|\(\d{1,2}\)$|\bcopy$|\b(?:\d{3,4}p|4k)\b.*")
NOT_A_WORD = re.compile(r"[\W_]+")
PER_SEASON = 10_000


def place_of(title: str, folder: str) -> tuple[int, int]:
    """A number shared by a series' episodes or a title's copies (0 for none), and the episode's order (or -1)."""
    title = EXTENSION.sub("", title[:300].casefold())
    match = EPISODE.search(title) or (NUMBERED_FILE.match(title) if folder else None)
    if not match:
        return _number(COPY.sub("", title)), -1
    season, episode = (part for part in match.groups() if part is not None)
    show = title[: match.start()].strip(" ._-[(") or (SEASON_FOLDER.sub("", folder.casefold()) if season else folder)
    return _number(show), int(season or 0) * PER_SEASON + int(episode)


def _number(name: str) -> int:
    words = NOT_A_WORD.sub(" ", name).strip()
    return int.from_bytes(hashlib.blake2b(words.encode(), digest_size=7).digest()) if words else 0
