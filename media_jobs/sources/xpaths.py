from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from lxml import etree


def check(xpath: str) -> None:
    try:
        etree.Element("empty").xpath(xpath)
    except (etree.XPathError, ValueError) as error:
        raise ValidationError(_("“%(xpath)s” is not a valid XPath: %(why)s") % {"xpath": xpath, "why": error}) from None


def labelled(lines: str) -> list[tuple[str, str]]:
    """The pairs in lines of `Label | xpath`."""
    pairs = []
    for line in filter(str.strip, lines.splitlines()):
        label, _bar, xpath = map(str.strip, line.partition("|"))
        if not (label and xpath):
            raise ValidationError(_("Write “%(line)s” as: Label | xpath") % {"line": line})
        pairs.append((label, xpath))
    return pairs


def check_labelled(lines: str) -> None:
    for _label, xpath in labelled(lines):
        check(xpath)


def select(node: etree._Element, xpath: str) -> list:
    found = node.xpath(xpath)
    return found if isinstance(found, list) else [str(found)]


def inside(node: etree._Element, xpath: str) -> list:
    """As `select`, but a path that starts with `//` stays inside the node."""
    return select(node, f".{xpath}" if xpath.startswith("//") else xpath)


def text_of(value: etree._Element | str) -> str:
    return " ".join((value if isinstance(value, str) else "".join(value.itertext())).split())
