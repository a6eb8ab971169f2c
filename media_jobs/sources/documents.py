"""HTML, XML and JSON as one kind of tree, for XPath to read."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from django.utils.translation import gettext as _
from lxml import etree, html

from media_jobs.outbound import Fetched, FetchError
from media_jobs.sources import xpaths
from wiki.markup.plain import words_of

Node: TypeAlias = Any
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(answer: Fetched) -> Node:
    start = answer.body[:1000].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    is_xml = start.startswith(b"<?xml") or "xml" in answer.headers.get("Content-Type", "")
    try:
        if answer.status != 200:
            return etree.Element("nothing")
        if start.startswith((b"{", b"[")):
            return _from_json("json", json.loads(answer.body))
        if is_xml and b"<html" not in start:
            return parse_xml(answer.body)
        return html.document_fromstring(answer.body, html.HTMLParser(encoding=answer.charset))
    except (etree.LxmlError, ValueError, LookupError, RecursionError):
        raise FetchError(_("The answer is not readable as HTML, XML or JSON.")) from None


def parse_xml(content: bytes, *, recover: bool = False) -> Node:
    """Parse XML, and drop its namespaces. Entities are not followed."""
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True, recover=recover))
    if root is None:
        raise ValueError("Not XML")
    for element in root.iter(etree.Element):
        element.tag = re.split("[}:]", element.tag)[-1]
        for name in [name for name in element.attrib if "}" in name]:
            element.set(name.rpartition("}")[2], element.attrib.pop(name))
    return root


def _from_json(name: str, value: object) -> Node:
    """A key becomes an element, repeated for each value of its list. Values of other lists are `item`s."""
    element = etree.Element(re.sub(r"^(?![a-zA-Z_])|[^a-zA-Z0-9_.-]", "_", name))
    if isinstance(value, list):
        value = {"item": value}
    if isinstance(value, dict):
        for key, held in value.items():
            element.extend(
                _from_json(key, one) for one in (held if isinstance(held, list) else [held]) if one is not None
            )
    else:
        element.text = NOT_IN_XML.sub("", value if isinstance(value, str) else json.dumps(value))
    return element


def texts(node: Node, xpath: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_text_of, xpaths.select(node, xpath)))))


def text(node: Node, xpath: str) -> str:
    return next(iter(texts(node, xpath)), "")


def addresses(node: Node, xpath: str) -> Iterator[str]:
    for value in xpaths.select(node, xpath):
        attribute = etree.iselement(value) and (value.get("href") or value.get("src"))
        if address := (attribute or _text_of(value)).strip():
            yield address


def _text_of(value: Node) -> str:
    content = value.xpath("string()") if etree.iselement(value) and isinstance(value.tag, str) else value
    if not isinstance(content, str):
        return ""
    if re.search(r"</(p|b|i|em|div|a)>|<br\s*/?>", content):  # APIs and e-books put HTML in their strings.
        content = words_of(content)
    return " ".join(content.split())
