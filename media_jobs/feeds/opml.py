"""Subscription lists, as feed readers exchange them. A folder is a group."""

import re
from collections.abc import Iterable
from html.entities import html5
from itertools import groupby
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from lxml import etree

from media_jobs.feeds.models import Feed
from media_jobs.sources.documents import NOT_IN_XML, parse_xml

LARGEST_FILE = 2 * 1024**2


class Subscription(NamedTuple):
    folder: str
    title: str
    url: str


def read(content: bytes) -> list[Subscription]:
    if len(content) > LARGEST_FILE:
        raise ValidationError(_("An OPML file holds at most 2 MB."))
    try:
        root = parse_xml(re.sub(rb"&(?!\0|#\w+;)(\w+;)?", _as_xml, content).lstrip())
    except (etree.LxmlError, ValueError) as error:
        raise ValidationError(_("This is not an OPML file: %(why)s") % {"why": error}) from None
    subscriptions = []
    for outline in root.iter("outline"):
        if url := {name.lower(): value for name, value in outline.items()}.get("xmlurl", "").strip():
            folder = " / ".join(filter(None, map(_name, reversed(list(outline.iterancestors("outline"))))))
            subscriptions.append(Subscription(folder, _name(outline), url))
    if not subscriptions:
        raise ValidationError(_("The file lists no feeds."))
    return subscriptions


def _as_xml(entity: re.Match[bytes]) -> bytes:
    """Some readers export HTML's entities, and addresses with a bare "&"."""
    name = (entity[1] or b"").decode()
    return "".join(f"&#{ord(character)};" for character in html5.get(name, f"&{name}")).encode()


def _name(outline: etree._Element) -> str:
    return " ".join((outline.get("title") or outline.get("text") or "").split())


def write(feeds: Iterable[Feed]) -> bytes:
    """The feeds must come group by group."""
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = _("Feeds")
    body = etree.SubElement(root, "body")
    for group, its_feeds in groupby(feeds, lambda feed: feed.group):
        folder = etree.SubElement(body, "outline", text=NOT_IN_XML.sub("", group.name))
        for feed in its_feeds:
            title, url = NOT_IN_XML.sub("", str(feed)), NOT_IN_XML.sub("", feed.url)
            etree.SubElement(folder, "outline", type="rss", text=title, xmlUrl=url)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)
