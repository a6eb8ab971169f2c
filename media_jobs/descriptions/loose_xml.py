"""XML as people and scrapers write it into sidecars."""

import re
from html import escape, unescape

from bs4.dammit import EncodingDetector, UnicodeDammit

from media_jobs.sources.documents import NOT_IN_XML, Node, parse_xml

SLIP = re.compile(
    r"(?s)(?P<sound><!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))"
    r"|(?P<spare>(?i:<\?xml[^<>]*>|<!DOCTYPE[^<>]*>|<br ?/?>))"
    r"|&(?:#?\w{1,32};)?|<(?![^\W\d]|[/?])|\]\]>"
)


def decoded(content: bytes) -> str:
    """UTF-8 outranks the declaration, which an editor leaves as it was when it saves the file again."""
    encodings = ["utf-8", EncodingDetector.find_declared_encoding(content) or "utf-8", "windows-1252"]
    return NOT_IN_XML.sub("", UnicodeDammit(content, user_encodings=encodings).unicode_markup or "") if content else ""


def parse(content: str) -> Node:
    """An element around all that the file holds, which may be several documents and text between them."""
    return parse_xml(f"<file>{SLIP.sub(_mended, content)}</file>".encode(), recover=True)


def _mended(slip: re.Match[str]) -> str:
    return slip["sound"] or (" " if slip["spare"] else escape(NOT_IN_XML.sub("", unescape(slip[0]))))
