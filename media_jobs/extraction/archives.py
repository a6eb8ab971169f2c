"""EPUB and DOCX files, which are ZIP archives of XML."""

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

LARGEST_MEMBER = 30 * 1024**2


def member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return stream.read(LARGEST_MEMBER)


def xml(archive: ZipFile, name: str) -> Any:
    return etree.fromstring(member(archive, name), etree.XMLParser(resolve_entities=False, recover=True))


class Epub:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.path = xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        self.package = xml(archive, self.path)
        self.items = {item.get("id"): item for item in self.package.iterfind(".//{*}item")}

    def chapters(self) -> Iterator[bytes]:
        order = dict.fromkeys(entry.get("idref") for entry in self.package.iterfind(".//{*}itemref"))
        return (self._read(self.items[name]) for name in order if name in self.items)

    def cover(self) -> bytes | None:
        """EPUB 3 marks it in the manifest, and EPUB 2 names it in the metadata."""
        named = {meta.get("content") for meta in self.package.iterfind(".//{*}meta[@name='cover']")}
        covers = (i for name, i in self.items.items() if name in named or "cover-image" in i.get("properties", ""))
        return next(map(self._read, covers), None)

    def _read(self, item: Any) -> bytes:
        path = posixpath.join(posixpath.dirname(self.path), unquote(item.get("href")))
        return member(self.archive, posixpath.normpath(path))
