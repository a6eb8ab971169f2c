"""Reads a dump once, as a stream. Histories wait in a temporary file, so only titles and templates stay in memory."""

import bz2
import gzip
import ipaddress
import lzma
import pickle
import zlib
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

from lxml import etree

from wiki.transfer.archives import TransferError, most_expanded

OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
MEDIA, SPECIAL, MAIN, USER, FILE, INTERFACE, TEMPLATE, CATEGORY, MODULE = -2, -1, 0, 2, 6, 8, 10, 14, 828
# Every wiki knows the English names beside its own.
CANONICAL = {
    "media": MEDIA,
    "special": SPECIAL,
    "talk": 1,
    "user": USER,
    "user talk": 3,
    "project": 4,
    "help": 12,
    "file": FILE,
    "image": FILE,
    "mediawiki": INTERFACE,
    "template": TEMPLATE,
    "category": CATEGORY,
    **dict.fromkeys(("bild", "imagen", "immagine", "imagem", "afbeelding", "grafika", "изображение"), FILE),
}


class Title(NamedTuple):
    namespace: int
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}:{self.name}"


class Edit(NamedTuple):
    text: str
    author: str
    comment: str
    created: datetime | None
    is_first: bool  # False if the dump lacks the edits before it.


def opened(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        magic = file.read(2)
    return OPENERS.get(magic, open)(path, "rb")


def is_ip_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip().replace("xxx", "0"))
    except ValueError:
        return False
    return True


class Dump:
    def __init__(self, path: Path, spool: IO[bytes]) -> None:
        self.site_name, self.main_page, self.language = "", "", ""
        self.namespaces: dict[int, str] = {}
        self.authors: dict[str, None] = {}
        self._numbers, self._spool, self._most_bytes = dict(CANONICAL), spool, most_expanded(path.stat().st_size)
        self._places: dict[Title, list[int]] = {}  # Where in the spool each of a page's edits is.
        try:
            with opened(path) as file:
                self._read(file)
        except (etree.XMLSyntaxError, OSError, EOFError, lzma.LZMAError, zlib.error, ValueError) as error:
            raise TransferError(f"{path.name} is not a MediaWiki dump that can be read: {error}") from error
        if not self._places:
            raise TransferError(f"{path.name} has no MediaWiki page.")

    def titles(self) -> list[Title]:
        return list(self._places)

    def __contains__(self, title: Title) -> bool:
        return title in self._places

    def history(self, title: Title) -> list[Edit]:
        return [self._edit_at(place) for place in self._places[title]]

    def text(self, title: Title) -> str:
        return self._edit_at(self._places[title][-1]).text

    def title_of(self, written: str, default: int = MAIN) -> Title:
        """Normalise a title as MediaWiki does. A leading colon means the main namespace."""
        name = " ".join(written.replace("_", " ").replace("\u200e", "").split())
        if name.startswith(":"):
            name, default = name[1:].lstrip(), MAIN
        prefix, colon, rest = name.partition(":")
        if colon and prefix.strip().casefold() in self._numbers:
            name, default = rest.lstrip(), self._numbers[prefix.strip().casefold()]
        return Title(default, name[:1].upper() + name[1:])

    def full_name(self, title: Title) -> str:
        return f"{self.namespaces.get(title.namespace, '')}:{title.name}" if title.namespace else title.name

    def _edit_at(self, place: int) -> Edit:
        self._spool.seek(place)
        return pickle.load(self._spool)  # This class wrote it.

    def _read(self, file: IO[bytes]) -> None:
        tags = ("{*}siteinfo", "{*}revision", "{*}page")
        edits: list[tuple[str, int]] = []
        for _, element in etree.iterparse(file, tag=tags, resolve_entities=False):
            kind = etree.QName(element).localname
            if kind == "siteinfo":
                self._read_site(element)
            elif kind == "revision":
                edits.append((element.findtext("{*}timestamp", ""), self._spool.tell()))
                pickle.dump(self._edit(element), self._spool)
                if self._spool.tell() > self._most_bytes:
                    raise TransferError("The dump expands further than any real one, or than the disk has room for.")
            elif edits:
                self._places[self.title_of(element.findtext("{*}title", ""))] = [place for _, place in sorted(edits)]
                edits = []
            element.clear()

    def _read_site(self, site: etree._Element) -> None:
        self.site_name = site.findtext("{*}sitename", "")
        self.main_page = site.findtext("{*}base", "").rpartition("/")[2].rpartition("title=")[2]
        self.language = site.getparent().get("{http://www.w3.org/XML/1998/namespace}lang", "")
        self.namespaces = {int(space.get("key", 0)): space.text or "" for space in site.iter("{*}namespace")}
        self._numbers |= {name.casefold(): number for number, name in self.namespaces.items() if name}

    def _edit(self, revision: etree._Element) -> Edit:
        author = revision.findtext("{*}contributor/{*}username", "").rpartition(">")[2].strip()
        if is_ip_address(author):
            author = ""
        if author:
            self.authors[author] = None
        timestamp = revision.findtext("{*}timestamp")
        return Edit(
            text=revision.findtext("{*}text", ""),
            author=author,
            comment=revision.findtext("{*}comment", ""),
            created=datetime.fromisoformat(timestamp) if timestamp else None,
            is_first=revision.findtext("{*}parentid", "0") == "0",
        )
