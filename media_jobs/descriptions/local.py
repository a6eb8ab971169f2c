"""What is in a file or beside it. None of this needs the network."""

import logging
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import pypdfium2
from tinytag import TinyTag

from media_jobs.descriptions import loose_xml
from media_jobs.descriptions.prose import best_note, opening_of
from media_jobs.descriptions.sidecars import kinds_of, sidecars_of
from media_jobs.extraction.readers import text_of
from media_jobs.matching.ids import Ids, ids_in
from media_jobs.matching.kinds import ALBUM
from media_jobs.matching.names import SLIGHT, Reading
from media_jobs.matching.paths import Clues
from media_jobs.sources.documents import parse_xml, text, texts
from wiki.core.decoding import Undecodable, in_child

log = logging.getLogger(__name__)

LARGEST_METADATA = 1024**2
OPENING_WITHIN = 32_000
KODI_STYLE = re.compile(r"\[/?(?:B|I|LIGHT|UPPERCASE|LOWERCASE|CAPITALIZE|COLOR(?:[ =][#\w]+)?)\]")


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    creator: str = ""
    year: str = ""
    prose: str = ""
    genres: tuple[str, ...] = ()
    ids: Ids = frozenset()
    series: str = ""
    # The rest are of the one file, and say nothing that a description could show.
    part_title: str = field(default="", compare=False)  # An episode's or a track's.
    division: str = field(default="", compare=False)  # Its season or disc.
    number: str = field(default="", compare=False)  # Its place in that, or in the series.
    is_of_episode: bool = field(default=False, compare=False)  # Then the prose is not the show's.

    @property
    def fields(self) -> dict[str, list[str]]:
        fields = {"Summary": [self.prose], "Genres": list(self.genres), "By": [self.creator], "Year": [self.year]}
        fields["Series"] = [self.series]
        return {label: values for label, values in fields.items() if any(values)}

    def added_to(self, clues: Clues) -> Clues:
        """Tags are often junk, so they lead the name's readings and do not replace them."""
        year = int(self.year) if self.year else None
        leading = [Reading(self.title, year, self.creator, doubt=SLIGHT)] if self.title else []
        return replace(clues, readings=(*leading, *clues.readings), ids=clues.ids | self.ids)


def metadata_of(file: Path, depth: int) -> Metadata:
    """From the first place that has prose, or else the first that has anything. `depth` folders may be climbed."""
    found = Metadata()
    for metadata in all_metadata_of(file, depth):
        if metadata.prose:
            return metadata
        found = found if found != Metadata() else metadata
    return found


def all_metadata_of(file: Path, depth: int) -> Iterator[Metadata]:
    """What each place says, the most particular first."""
    for reader, path in _places(file, depth):
        try:
            if path.is_file() and not path.is_symlink():
                yield in_child(reader, path)
        except (Undecodable, OSError) as error:
            log.info("No metadata in %s: %r", path, error)


def _places(file: Path, depth: int) -> Iterator[tuple[Callable[[Path], Metadata], Path]]:
    for sidecar in sidecars_of(file, depth):
        yield _nfo if sidecar.suffix.lower() == ".nfo" else _opf, sidecar
    extension = file.suffix.lower()
    if ALBUM in kinds_of(file) or extension == ".m4b":
        yield _tags, file
    if reader := {".epub": _epub, ".cbz": _comic_info, ".pdf": _pdf, ".txt": _opening, ".md": _opening}.get(extension):
        yield reader, file


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_METADATA)


def _year(date: str) -> str:
    return match[0] if (match := re.match(r"(1\d|20)\d\d", date)) else ""


def _nfo(path: Path) -> Metadata:
    """Kodi's XML, or any text with a link to the work, or the one and then the other."""
    content = loose_xml.decoded(_start_of(path))
    if not (start := re.search(r"<(movie|tvshow|episodedetails|album)[\s>]", content)):
        return Metadata(ids=_linked(content))
    file = loose_xml.parse(content[start.start() :])
    if start[1] == "episodedetails":
        plot = _unstyled("[CR]".join(texts(file, "episodedetails/plot")))
        return Metadata(prose=plot, part_title=_unstyled(text(file, "episodedetails/title")), is_of_episode=True)
    root = file[0]
    ids = [f"{node.get('type')}id-{node.text}" for node in root.findall("uniqueid")] + texts(root, "id | imdbid")
    return Metadata(
        title=_unstyled(text(root, "title")),
        creator=", ".join(texts(root, "director | artist")),
        year=_year(text(root, "year | premiered")),
        prose=_unstyled(text(root, "plot") or text(root, "outline | review")),
        genres=tuple(texts(root, "genre")),
        ids=ids_in(" ".join(ids)) | _linked(" ".join([content[: start.start()], *texts(file, "text()")])),
    )


def _linked(content: str) -> Ids:
    return frozenset(pair for pair in ids_in(content) if pair[0] in ("imdb", "tmdb", "tvmaze"))


def _unstyled(label: str) -> str:
    return "\n".join(filter(None, map(str.strip, KODI_STYLE.sub("", label).split("[CR]"))))


def _opf(path: Path) -> Metadata:
    return _package(_start_of(path))


def _epub(path: Path) -> Metadata:
    with zipfile.ZipFile(path) as book, book.open("META-INF/container.xml") as container:
        name = text(parse_xml(container.read(LARGEST_METADATA)), "//rootfile/@full-path")
        with book.open(name) as package:
            return _package(package.read(LARGEST_METADATA))


def _package(content: bytes) -> Metadata:
    root = loose_xml.parse(loose_xml.decoded(content))
    return Metadata(
        title=text(root, "//metadata//title"),
        creator=", ".join(texts(root, "//metadata//creator[. != 'Unknown']")),
        year=_year(text(root, "//metadata//date")),
        prose=text(root, "//metadata//description"),
        genres=tuple(texts(root, "//metadata//subject")),
        ids=ids_in(" ".join(texts(root, "//metadata//identifier"))),
        series=text(root, "//meta[@name='calibre:series']/@content | //meta[@property='belongs-to-collection']"),
        number=text(root, "//meta[@name='calibre:series_index']/@content | //meta[@property='group-position']"),
    )


def _comic_info(path: Path) -> Metadata:
    with zipfile.ZipFile(path) as comic:
        names = [name for name in comic.namelist() if name.rpartition("/")[2].lower() == "comicinfo.xml"]
        if not names:
            return Metadata()
        with comic.open(names[0]) as info:
            root = loose_xml.parse(loose_xml.decoded(info.read(LARGEST_METADATA)))
    said = {node.tag.lower(): (node.text or "").strip() for node in root.iterfind("*/*") if isinstance(node.tag, str)}
    return Metadata(
        title=said.get("title", ""),
        creator=said.get("writer", ""),
        year=_year(said.get("year", "")),
        prose=said.get("summary", ""),
        genres=tuple(filter(None, map(str.strip, said.get("genre", "").split(",")))),
        series=said.get("series", ""),
        number=said.get("number", ""),
    )


def _tags(path: Path) -> Metadata:
    tags = TinyTag.get(path, duration=False)
    notes = [*tags.other.get("description", []), tags.comment or ""]
    return Metadata(
        title=tags.album or "",
        creator=tags.albumartist or tags.artist or "",
        year=_year(tags.year or ""),
        prose=best_note(notes),
        genres=(tags.genre,) if tags.genre else (),
        part_title=tags.title or "",
        division=str(tags.disc or ""),
        number=str(tags.track or ""),
    )


def _pdf(path: Path) -> Metadata:
    with closing(pypdfium2.PdfDocument(path)) as document:
        info, first_page = document.get_metadata_dict(), document[0].get_textpage().get_text_bounded()
    # Other ids on the page may be citations; these two stamps name the paper itself.
    stamps = re.findall(r"arXiv:\S+v\d+ +\[|(?i:doi: ?|doi\.org/)10\.\S+", first_page)[:1]
    is_file_name = re.search(r"(?i)\.(docx?|pdf|dvi|tex|indd)$|^untitled", info["Title"])
    return Metadata(
        title="" if is_file_name else info["Title"],
        creator=info["Author"],
        prose=best_note([info["Subject"]]),
        ids=ids_in(" ".join(stamps)),
    )


def _opening(path: Path) -> Metadata:
    content = text_of(path, "text/plain")[:OPENING_WITHIN]
    return Metadata(prose=opening_of(content, is_markdown=path.suffix.lower() == ".md"))
