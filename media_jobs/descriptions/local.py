"""What is in a file or beside it. None of this needs the network."""

import logging
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import shorten

import pypdfium2
from tinytag import TinyTag

from media_jobs.matching.ids import Ids, ids_in
from media_jobs.matching.kinds import ALBUM, BOOK, BY_EXTENSION, FILM
from media_jobs.matching.marks import EPISODE
from media_jobs.matching.names import SLIGHT, Reading
from media_jobs.matching.paths import Clues, is_season
from media_jobs.sources.documents import Node, parse_xml, text, texts
from wiki.markup.sheets import decode

log = logging.getLogger(__name__)

LARGEST_METADATA = 1024**2
SHORTEST_PROSE = 80  # A tag shorter than this is more often "Ripped by…" than a description.
LONGEST_OPENING = 600

_pdfium = threading.Lock()  # PDFium is not thread-safe.


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    creator: str = ""
    year: str = ""
    prose: str = ""
    genres: tuple[str, ...] = ()
    ids: Ids = frozenset()

    @property
    def fields(self) -> dict[str, list[str]]:
        fields = {"Summary": [self.prose], "Genres": list(self.genres), "By": [self.creator], "Year": [self.year]}
        return {label: values for label, values in fields.items() if any(values)}

    def added_to(self, clues: Clues) -> Clues:
        """Tags are often junk, so they lead the name's readings and do not replace them."""
        year = int(self.year) if self.year else None
        leading = [Reading(self.title, year, self.creator, doubt=SLIGHT)] if self.title else []
        return replace(clues, readings=(*leading, *clues.readings), ids=clues.ids | self.ids)


def metadata_of(file: Path, depth: int) -> Metadata:
    """From the first place that has prose, or else the first that has anything. `depth` folders may be climbed."""
    found = Metadata()
    for reader, path in _places(file, depth):
        try:
            metadata = reader(path) if path.is_file() and not path.is_symlink() else Metadata()
        except Exception as error:  # Each format's library has its own errors for a damaged file.
            log.info("No metadata in %s: %r", path, error)
            continue
        if metadata.prose:
            return metadata
        found = found if found != Metadata() else metadata
    return found


def _places(file: Path, depth: int) -> Iterator[tuple[Callable[[Path], Metadata], Path]]:
    extension = file.suffix.lower()
    kinds = BY_EXTENSION.get(extension[1:], frozenset())
    if FILM in kinds:
        yield _nfo, file.with_suffix(".nfo")
        if not EPISODE.search(file.stem) and _is_only_work(file, "movie.nfo"):
            yield _nfo, file.with_name("movie.nfo")
        yield _nfo, file.with_name("tvshow.nfo")
        if depth and is_season(file.parent.name):
            yield _nfo, file.parent.with_name("tvshow.nfo")
    if BOOK in kinds:
        yield _opf, file.with_suffix(".opf")
        if ALBUM in kinds or _is_only_work(file, "metadata.opf"):
            yield _opf, file.with_name("metadata.opf")
    if ALBUM in kinds or extension == ".m4b":
        yield _nfo, file.with_name("album.nfo")
        yield _tags, file
    if reader := {".epub": _epub, ".pdf": _pdf, ".txt": _opening, ".md": _opening}.get(extension):
        yield reader, file


def _is_only_work(file: Path, sidecar: str) -> bool:
    """A sidecar for the whole folder says nothing about one file among several."""
    if not file.with_name(sidecar).exists():
        return False
    kinds = BY_EXTENSION[file.suffix[1:].lower()]
    works = (
        other for other in file.parent.iterdir() if BY_EXTENSION.get(other.suffix[1:].lower(), frozenset()) & kinds
    )
    return len({re.sub(r"(?i)\W*(cd|dis[ck]|part) ?\d+$", "", other.stem) for other in works}) == 1


def _start_of(path: Path, size: int = LARGEST_METADATA) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _year(date: str) -> str:
    return match[0] if (match := re.match(r"(1\d|20)\d\d", date)) else ""


def _xml(content: str) -> Node:
    return parse_xml(re.sub(r"<\?xml[^>]*>", "", content).replace("& ", "&amp; ").strip().encode(), recover=True)


def _nfo(path: Path) -> Metadata:
    """Kodi's XML, or any text with a link to the work."""
    content = decode(_start_of(path))
    if not re.search("<(movie|tvshow|episodedetails|album)[ >]", content):
        return Metadata(ids=frozenset(pair for pair in ids_in(content) if pair[0] in ("imdb", "tmdb", "tvmaze")))
    root = _xml(content)
    if root.tag == "episodedetails":
        return Metadata(prose=text(root, "plot"))
    ids = [f"{node.get('type')}id-{node.text}" for node in root.findall("uniqueid")] + texts(root, "id | imdbid")
    return Metadata(
        title=text(root, "title"),
        creator=", ".join(texts(root, "director | artist")),
        year=_year(text(root, "year | premiered")),
        prose=text(root, "plot") or text(root, "outline | review"),
        genres=tuple(texts(root, "genre")),
        ids=ids_in(" ".join(ids)),
    )


def _opf(path: Path) -> Metadata:
    return _package(_start_of(path))


def _epub(path: Path) -> Metadata:
    with zipfile.ZipFile(path) as book, book.open("META-INF/container.xml") as container:
        name = text(parse_xml(container.read(LARGEST_METADATA)), "//rootfile/@full-path")
        with book.open(name) as package:
            return _package(package.read(LARGEST_METADATA))


def _package(content: bytes) -> Metadata:
    root = _xml(decode(content))
    return Metadata(
        title=text(root, "//metadata//title"),
        creator=", ".join(texts(root, "//metadata//creator[. != 'Unknown']")),
        year=_year(text(root, "//metadata//date")),
        prose=text(root, "//metadata//description"),
        genres=tuple(texts(root, "//metadata//subject")),
        ids=ids_in(" ".join(texts(root, "//metadata//identifier"))),
    )


def _tags(path: Path) -> Metadata:
    tags = TinyTag.get(path, duration=False)
    notes = [*tags.other.get("description", []), tags.comment or ""]
    return Metadata(
        title=tags.album or "",
        creator=tags.albumartist or tags.artist or "",
        year=_year(tags.year or ""),
        prose=_prose(max(notes, key=len)),
        genres=(tags.genre,) if tags.genre else (),
    )


def _pdf(path: Path) -> Metadata:
    with _pdfium, closing(pypdfium2.PdfDocument(path)) as document:
        info, first_page = document.get_metadata_dict(), document[0].get_textpage().get_text_bounded()
    # Other ids on the page may be citations; these two stamps name the paper itself.
    stamps = re.findall(r"arXiv:\S+v\d+ +\[|(?i:doi: ?|doi\.org/)10\.\S+", first_page)[:1]
    is_file_name = re.search(r"(?i)\.(docx?|pdf|dvi|tex|indd)$|^untitled", info["Title"])
    return Metadata(
        title="" if is_file_name else info["Title"],
        creator=info["Author"],
        prose=_prose(info["Subject"]),
        ids=ids_in(" ".join(stamps)),
    )


def _opening(path: Path) -> Metadata:
    start = _start_of(path, 32_000)
    content = decode(start if len(start) < 32_000 or b"\0" in start else start.rpartition(b"\n")[0])
    content = re.split(r"\*\*\* ?START OF[^\n]*", content)[-1]  # Past Project Gutenberg's licence.
    paragraphs = (_prose(paragraph) for paragraph in re.split(r"\n\s*\n", content))
    return Metadata(prose=shorten(next(filter(None, paragraphs), ""), LONGEST_OPENING, placeholder="…"))


def _prose(passage: str) -> str:
    passage = " ".join(passage.split())
    return passage if len(passage) >= SHORTEST_PROSE and not re.fullmatch(r"[\dA-F ]+", passage) else ""
