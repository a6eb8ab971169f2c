"""Catalogue ids in names, addresses and metadata."""

import re
from itertools import cycle
from urllib.parse import unquote

PATTERNS = {
    "imdb": r"(?<![a-z0-9])(tt\d{7,9})(?!\d)",
    "tmdb": r"(?:tmdb(?:[ _-]?id)?[ :=_-]?|themoviedb\.org/movie/)(\d+)",
    "tvdb": r"tvdb(?:[ _-]?id)?[ :=_-]?(\d+)",
    "isbn": r"(?:isbn(?:-1[03])?[ :=_-]*)?(?<![\d.])(97[89](?:-?\d){10}|\d(?:-?\d){8}-?[\dx])(?![\da-z])",
    "doi": r"(?:doi[ :_-]*)?(?<![\d.])(10\.\d{4,9}[/_@][^\s\]}\"<>]*[a-z0-9])",
    "arxiv": r"(?:arxiv[ :._-]*)?(?<!\d)(?<!\d\.)((?:0[7-9]|[1-3]\d)(?:0[1-9]|1[0-2])\.\d{4,5}"
    r"|(?:[a-z]+-(?:ph|th|ex|lat|qc|mat)|math|cs|physics)[/_]?\d{7})(?:v\d+)?(?![\dp])",
    "tvmaze": r"tvmaze(?:\.com/shows/|id-)(\d+)",
    "wikipedia": r"((?:[a-z-]{2,12}\.)?(?:m\.)?wikipedia\.org/wiki/[^#?]+)",
    "openlibrary": r"openlibrary\.org/works/(OL\d+W)",
    "musicbrainz": r"musicbrainz\.org/release-group/([0-9a-f-]{36})",
}
Ids = frozenset[tuple[str, str]]


def split_ids(text: str) -> tuple[Ids, str]:
    """The (scheme, id) pairs in a text, and the text without them."""
    found = set()
    for scheme, pattern in PATTERNS.items():
        for match in re.finditer(pattern, text, re.IGNORECASE):
            if value := _canonical(scheme, match[1]):
                found.add((scheme, value))
                if scheme != "doi" or "arxiv" not in value:
                    text = text.replace(match[0], "")
    return frozenset(found), re.sub(r"(?i)[\[{(]\s*(imdb(id)?[ =:-]*)?[\]})]", "", text)


def ids_in(text: str) -> Ids:
    return split_ids(unquote(text))[0]


def _canonical(scheme: str, value: str) -> str:
    if scheme == "isbn":
        return _isbn13(value.replace("-", "").lower())
    if scheme == "wikipedia":  # As its own links between languages are written: "de:Metropolis".
        host, _wiki, title = value.split("/", 2)
        language = host.lower().partition(".")[0]
        return f"{'en' if language in ('www', 'm', 'wikipedia') else language}:{title}"
    if scheme == "doi":
        return re.sub(r"^(10\.\d+).", r"\1/", value.lower())
    if scheme == "arxiv":
        return re.sub(r"(?<=[a-z])_?(?=\d)", "/", value.lower())
    return value.lower() if scheme == "imdb" else value


def _isbn13(digits: str) -> str:
    """Empty if the check digit is wrong."""
    stem = digits[:12] if len(digits) == 13 else f"978{digits[:9]}"
    whole = stem + str(-sum(int(digit) * weight for digit, weight in zip(stem, cycle((1, 3)))) % 10)
    if len(digits) == 13:
        return whole if whole == digits else ""
    return "" if sum((10 - place) * "0123456789x".index(c) for place, c in enumerate(digits)) % 11 else whole
