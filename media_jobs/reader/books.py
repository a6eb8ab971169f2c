"""Opens books and comics. Call each function through `decoding.in_child`.

A chapter keeps its structure and loses its scripts, styles and all addresses outside the book.
"""

import posixpath
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode
from zipfile import ZipFile

import nh3
from bs4 import BeautifulSoup

from media_jobs.extraction.archives import PICTURE_TYPES, Epub, comic_pages, member, resolved, xml

ID_PREFIX = "book-"
TAGS = (nh3.ALLOWED_TAGS | {"section", "tfoot"}) - {"area", "map"}
ATTRIBUTES = {
    "*": {"id", "lang", "dir", "title"},
    "a": {"href"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
SERVED_TYPES = PICTURE_TYPES | {".svg": "image/svg+xml"}
DEEPEST = 3


class Heading(NamedTuple):
    title: str
    section: int
    anchor: str
    depth: int


class Section(NamedTuple):
    """One chapter or page, with what a reader needs to know of the rest."""

    number: int
    total: int
    begins: float  # As shares of the whole.
    ends: float
    html: str = ""
    pictures: tuple[str, ...] = ()  # A comic's page, and the next one.
    contents: tuple[Heading, ...] = ()
    language: str = ""

    @property
    def numbers(self) -> range:
        return range(self.total)


def page_of(file: Path, number: int) -> Section:
    with ZipFile(file) as archive:
        pages = comic_pages(archive)
    number = min(number, len(pages) - 1)
    return Section(
        number, len(pages), number / len(pages), (number + 1) / len(pages), pictures=tuple(pages[number : number + 2])
    )


def chapter_of(file: Path, number: int, picture_url: str) -> Section | None:
    """Return None if the chapter is encrypted."""
    with ZipFile(file) as archive:
        book, present = Epub(archive), set(archive.namelist())
        spine = [name for name in book.spine() if name in present]
        number = min(number, len(spine) - 1)
        if spine[number] in _encrypted(archive):
            return None
        numbers = {name: index for index, name in enumerate(spine)}
        sizes = [archive.getinfo(name).file_size + 1 for name in spine]
        begins, ends = sum(sizes[:number]) / sum(sizes), sum(sizes[: number + 1]) / sum(sizes)
        html = _cleaned(member(archive, spine[number]), spine[number], numbers, picture_url)
        language = (book.package.findtext(".//{*}language") or "").strip()
        return Section(number, len(spine), begins, ends, html, (), _contents(book, numbers), language)


def picture_in(file: Path, name: str) -> tuple[bytes, str]:
    """Return a picture and its type. Raises KeyError for anything else."""
    media_type = SERVED_TYPES[posixpath.splitext(name)[1].lower()]
    with ZipFile(file) as archive:
        return member(archive, name), media_type


def _encrypted(archive: ZipFile) -> set[str]:
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    references = xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _anchor_of(href: str) -> str:
    fragment = href.partition("#")[2]
    return f"#{ID_PREFIX}{fragment}" if fragment else ""


def _cleaned(content: bytes, name: str, numbers: dict[str, int], picture_url: str) -> str:
    def inside_book(_tag: str, attribute: str, value: str) -> str | None:
        if attribute not in ("href", "src"):
            return value
        if ":" in value.partition("#")[0] or value.startswith("//"):
            return None
        target = resolved(name, value)
        if attribute == "src":
            return f"{picture_url}?{urlencode({'name': target})}"
        return f"?at={numbers[target]}{_anchor_of(value)}" if target in numbers else None

    return nh3.clean(
        _body_of(content),
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=inside_book,
        clean_content_tags={"script", "style", "title"},
        id_prefix=ID_PREFIX,
        link_rel=None,
    )


def _body_of(content: bytes) -> str:
    """Write XHTML as HTML. This parser knows `<a id="x"/>` to be empty, and also forgives what is not XML."""
    document = BeautifulSoup(content, "html.parser")
    for drawing in document.find_all("svg"):  # Covers are often a picture inside one.
        if picture := drawing.find("image"):
            source = picture.get("xlink:href") or picture.get("href") or ""
            drawing.replace_with(document.new_tag("img", src=str(source)))
    for picture in document.find_all("img", alt=False):
        picture["alt"] = ""
    for anchor in document.find_all("a", attrs={"name": True, "id": False}):
        anchor["id"] = anchor["name"]
    body = document.body or document
    body.name = "div"
    return str(body)


def _contents(book: Epub, numbers: dict[str, int]) -> tuple[Heading, ...]:
    """From EPUB 3's navigation document, or else EPUB 2's NCX."""
    items = [item for item in book.items.values() if book.name_of(item) in book.archive.NameToInfo]
    if navigation := [item for item in items if "nav" in item.get("properties", "").split()]:
        base = book.name_of(navigation[0])
        document = BeautifulSoup(member(book.archive, base), "html.parser")
        table = document.find("nav", attrs={"epub:type": "toc"}) or document.find("nav") or document
        links = [
            (link.get_text(), str(link["href"]), len(link.find_parents("li")))
            for link in table.find_all("a", href=True)
        ]
    elif ncx := [item for item in items if item.get("media-type") == "application/x-dtbncx+xml"]:
        base = book.name_of(ncx[0])
        links = [_nav_point(content) for content in xml(book.archive, base).iterfind(".//{*}navPoint/{*}content")]
    else:
        return ()
    return tuple(
        Heading(" ".join(title.split()), numbers[resolved(base, href)], _anchor_of(href), min(depth, DEEPEST))
        for title, href, depth in links
        if resolved(base, href) in numbers and title.strip()
    )


def _nav_point(content: Any) -> tuple[str, str, int]:
    title = content.getparent().findtext("{*}navLabel/{*}text") or ""
    return title, content.get("src", ""), len(list(content.iterancestors("{*}navPoint")))
