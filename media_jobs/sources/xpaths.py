"""XPath 1.0 as sources write it. It has no function that reads a file or an address."""

import re
from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LITERAL = r"""("[^"]*"|'[^']*')"""
FUNCTIONS = frozenset(
    """boolean ceiling comment concat contains count false floor id lang last local-name name namespace-uri node
    normalize-space not number position processing-instruction round starts-with string string-length substring
    substring-after substring-before sum text translate true and or div mod""".split()  # noqa: SIM905
)


def check(xpath: str) -> None:
    from lxml import etree  # Not at start-up: the models import this module.

    try:
        select(etree.Element("empty"), xpath)
        # Inside a predicate, an unknown function would fail only once a page reaches it.
        if (
            unknown := set(re.findall(r"(?<![a-zA-Z])([a-zA-Z][\w-]{0,99}+)\s*+\(", re.sub(LITERAL, "", xpath)))
            - FUNCTIONS
        ):
            raise ValueError(f"{min(unknown)}()")
    except (etree.XPathError, ValueError) as error:
        raise ValidationError(_("“%(xpath)s” is not a valid XPath: %(why)s") % {"xpath": xpath, "why": error}) from None


def labelled(lines: str) -> list[tuple[str, str]]:
    """The pairs in lines of `Label | value`."""
    pairs = []
    for line in filter(str.strip, lines.splitlines()):
        label, _bar, value = map(str.strip, line.partition("|"))
        if not (label and value):
            raise ValidationError(_("“%(line)s” needs a label, then “|”, then its value.") % {"line": line})
        pairs.append((label, value))
    return pairs


def check_labelled(lines: str) -> None:
    for _label, xpath in labelled(lines):
        check(xpath)


def select(node: Any, xpath: str) -> list:
    """What the XPath finds. A path that starts with `//` stays inside the node."""
    found = node.xpath(_plain(xpath, node.getparent() is not None)) if xpath else []
    return found if isinstance(found, list) else [f"{found:g}" if isinstance(found, float) else str(found)]


@lru_cache(maxsize=500)
def _plain(xpath: str, inside: bool) -> str:
    """Return an XPath without its namespace prefixes, which documents lose too."""
    parts = re.split(LITERAL, xpath)
    for place in range(0, len(parts), 2):
        parts[place] = re.sub(r"(?<![\w-])[a-zA-Z_][\w-]*:(?=[\w*])", "", parts[place])
        if inside:
            parts[place] = re.sub(r"(^|[(,|\[=])\s*//", r"\1.//", parts[place])
    return "".join(parts)
