"""Small valid files that stand in for the sample's films and books."""

import io
import zipfile
from html import escape
from importlib.resources import files

from django.core.files.base import ContentFile

CONTAINER = """<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">sample {title}</dc:identifier>
<dc:title>{title}</dc:title><dc:creator>{creator}</dc:creator><dc:language>en</dc:language>
<meta property="dcterms:modified">2027-01-01T00:00:00Z</meta></metadata>
<manifest><item id="text" href="text.xhtml" media-type="application/xhtml+xml" properties="nav"/></manifest>
<spine><itemref idref="text"/></spine></package>"""
TEXT = """<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>{title}</title></head><body><nav epub:type="toc"><ol><li><a href="text.xhtml">{title}</a></li></ol></nav>
<p>A sample placeholder.</p></body></html>"""


def film(work: dict[str, str]) -> ContentFile:
    return ContentFile((files(__package__) / "film.mp4").read_bytes(), f"{work['title']} ({work['year']}).mp4")


def book(work: dict[str, str]) -> ContentFile:
    names, content = {key: escape(value) for key, value in work.items()}, io.BytesIO()
    with zipfile.ZipFile(content, "w") as epub:
        epub.writestr("mimetype", "application/epub+zip")
        epub.writestr("META-INF/container.xml", CONTAINER)
        epub.writestr("book.opf", PACKAGE.format_map(names))
        epub.writestr("text.xhtml", TEXT.format_map(names))
    return ContentFile(content.getvalue(), f"{work['title']} ({work['year']}).epub")
