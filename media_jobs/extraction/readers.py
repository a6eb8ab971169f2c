"""The words of each kind of file, a piece at a time, so that a huge one can be left half read."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pypdfium2
from bs4 import BeautifulSoup

from media_jobs.extraction.archives import Epub, xml
from wiki.markup.sheets import decode

LONGEST_TEXT = 1_000_000
MOST_PIECES = 100_000
BLOCKS = ["p", "div", "br", "li", "dt", "dd", "td", "th", "title", "h1", "h2", "h3", "h4", "h5", "h6"]
DOCX_PART = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d?\.xml")


def reader_for(media_type: str) -> Callable[[Path], Iterator[str]] | None:
    return READERS.get(media_type) or (_plain if media_type.startswith("text/") else None)


def text_of(file: Path, media_type: str) -> str:
    """Call it through `decoding.in_child`."""
    reader = reader_for(media_type)
    pieces, length = [], 0
    for piece in islice(reader(file), MOST_PIECES) if reader else ():
        pieces.append(piece)
        if (length := length + len(piece)) >= LONGEST_TEXT:
            break
    return "\n".join(pieces).replace("\0", "").replace("\r\n", "\n").strip()[:LONGEST_TEXT]


def _start_of(file: Path) -> bytes:
    """Cut after a line, so that no character is cut in two."""
    with file.open("rb") as stream:
        start = stream.read(2 * LONGEST_TEXT)
        is_wide = start.startswith((b"\xff\xfe", b"\xfe\xff"))
        return start if is_wide else start + stream.readline(2 * LONGEST_TEXT)


def _plain(file: Path) -> Iterator[str]:
    yield decode(_start_of(file))


def _words_of_html(content: bytes) -> str:
    soup = BeautifulSoup(content, "html.parser")
    for block in soup.find_all(BLOCKS):
        block.append("\n")
    return soup.get_text()


def _html(file: Path) -> Iterator[str]:
    yield _words_of_html(_start_of(file))


def _pdf(file: Path) -> Iterator[str]:
    with closing(pypdfium2.PdfDocument(file)) as document:
        for page in document:
            yield page.get_textpage().get_text_bounded()
            page.close()


def _epub(file: Path) -> Iterator[str]:
    with ZipFile(file) as archive:
        yield from map(_words_of_html, Epub(archive).chapters())


def _docx(file: Path) -> Iterator[str]:
    with ZipFile(file) as archive:
        parts = sorted(name for name in archive.namelist() if DOCX_PART.fullmatch(name))
        for name in parts:
            for paragraph in xml(archive, name).iter("{*}p"):
                yield "".join(run.text or " " for run in paragraph.iter("{*}t", "{*}tab", "{*}br"))


READERS: dict[str, Callable[[Path], Iterator[str]]] = {
    "application/pdf": _pdf,
    "application/epub+zip": _epub,
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": _docx,
    "text/html": _html,
}
