"""EPUB, CBZ and DOCX files, which are ZIP archives."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

LARGEST_MEMBER = 30 * 1024**2
PICTURE_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
}


def member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return stream.read(LARGEST_MEMBER)


def xml(archive: ZipFile, name: str) -> Any:
    return etree.fromstring(member(archive, name), etree.XMLParser(resolve_entities=False, recover=True))


def resolved(base: str, href: str) -> str:
    """The name of the member that a link in the member `base` leads to."""
    path = unquote(href.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base


def comic_pages(archive: ZipFile) -> list[str]:
    """The pictures in a CBZ, with "2" before "10", and without the shadows that macOS adds."""
    pictures = (name for name in archive.namelist() if posixpath.splitext(name)[1].lower() in PICTURE_TYPES)
    pages = (name for name in pictures if not re.search(r"(?:^|/)(?:\.[^/]|__MACOSX/)", name))
    return sorted(pages, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(8), name.casefold()))


class Epub:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.path = xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        self.package = xml(archive, self.path)
        self.items = {item.get("id"): item for item in self.package.iterfind(".//{*}item")}

    def spine(self) -> list[str]:
        """The names of the chapters' members, in reading order."""
        order = dict.fromkeys(entry.get("idref") for entry in self.package.iterfind(".//{*}itemref"))
        return [self.name_of(self.items[name]) for name in order if name in self.items]

    def chapters(self) -> Iterator[bytes]:
        return (member(self.archive, name) for name in self.spine())

    def cover(self) -> bytes | None:
        """EPUB 3 marks it in the manifest. EPUB 2 gives its id in the metadata, and many books its file name."""
        named = {meta.get("content", "") for meta in self.package.iterfind(".//{*}meta[@name='cover']")}
        file_names = {posixpath.basename(unquote(name)) for name in named}
        pictures = [item for item in self.items.values() if item.get("media-type", "image/").startswith("image/")]
        covers = [item for item in pictures if item.get("id") in named or "cover-image" in item.get("properties", "")]
        covers += [item for item in pictures if posixpath.basename(self.name_of(item)) in file_names]
        return member(self.archive, self.name_of(covers[0])) if covers else None

    def name_of(self, item: Any) -> str:
        return resolved(self.path, item.get("href", ""))
