"""`[[links]]` and `((resource:...))` embeds, which mean the same in every dialect.

They are swapped for numbered marks before a dialect sees the text, so a `|` or `_` in one is never taken for markup.
"""

import re
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from wiki.markup.resolver import FileName

LINK = r"\[\[[^\[\]`\n]{1,1000}+\]\]"
# A file's name may hold brackets, two deep.
EMBED = r"\(\(resource(?:-[a-z]{2,10})?:(?:[^()`]++|\((?:[^()`\n]++|\([^()`\n]*+\))*+\))++\)\)"
MARK = re.compile("\ufdd0([0-9]{1,7})\ufdd1")
RESERVED = re.compile("[\0\ufdd0-\ufdef\ud800-\udfff]")  # Unicode keeps most of these for a program's own use.
EXTERNAL = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)
OPTIONS = re.compile(r"(?:^|(?<=\.[ct]sv))#", re.IGNORECASE)
SPECIAL = re.compile(r"[\[\]|`#@]|&(?=#?\w+;)|'(?=')")
HASH = re.compile(r"(?<!&)#|#(?![0-9xX])")  # But not the one in an entity.
CHARTS = ("bargraph", "linegraph", "pointgraph")


class Link(NamedTuple):
    label: str
    title: str = ""
    group: str = ""
    heading: str = ""
    url: str = ""

    @property
    def whole_title(self) -> str:
        """The title, if its "#" is part of it and names no heading."""
        return f"{self.title}#{self.heading}" if self.title and self.heading else self.title


class Embed(NamedTuple):
    form: str  # What follows "resource-".
    name: FileName
    description: str
    options: tuple[str, ...] = ()

    @property
    def needs_file(self) -> bool:
        return bool(self.name.path) and self.form not in ("data", "qr")


def lift(text: str, pattern: re.Pattern[str]) -> tuple[str, list[str]]:
    """The text with marks in it, and the source that each number stands for."""
    numbers: dict[str, int] = {}
    text = RESERVED.sub("\ufffd", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    return pattern.sub(lambda found: f"\ufdd0{numbers.setdefault(found[0], len(numbers))}\ufdd1", text), list(numbers)


def embed_for(path: str, description: str, form: str = "") -> str:
    name = re.sub(r"[%|:`#()]", lambda found: quote(found[0], safe=""), path)
    return f"((resource{form and '-'}{form}:{name}|{' '.join(re.sub(r'[|`()]', ' ', description).split())}))"


def link_to(title: str, label: str = "") -> str:
    """Write a link to a page. Characters that would mean something in a link become entities."""
    fields = (SPECIAL.sub(lambda found: f"&#{ord(found[0])};", field) for field in (title, label) if field)
    return f"[[{'|'.join(fields)}]]"


def parse(source: str) -> Link | Embed:
    source = source.replace("\\|", "|")  # As written inside tables for other Markdown programs.
    if source.startswith("[["):
        return _link(source[2:-2])
    if source.startswith("![["):
        path = source[3:-2].partition("|")[0].strip()
        return Embed("", FileName("", path), path)
    if source.startswith("!["):
        description, _, path = source[2:-1].partition("](")
        return Embed("nolink", FileName("", unquote(path).removeprefix("./")), description)
    return _embed(source[2:-2])


def _link(inside: str) -> Link:
    """Entities are read last, so that they can stand for the characters that part a link."""
    fields = [field.strip() for field in inside.split("|", 2)]
    relation = fields.pop(0) if len(fields) == 3 else ""
    target, label = fields[0], re.sub("'{2,}", "", fields[-1]) or fields[0]
    label = unescape(f"{relation}:{label}" if relation else label)
    if EXTERNAL.match(unescape(target)):
        return Link(label, url=unescape(target))
    group, _, title = target.rpartition("@") if len(fields) > 1 and " @" not in target else ("", "", target)
    *before, heading = HASH.split(title)
    page = "#".join(before)
    if not before or not heading or heading[0] == " " or page.endswith(" "):  # "C#" and "Opus #5" are titles.
        page, heading = title, ""
    return Link(label, unescape(page).strip(), unescape(group).strip(), unescape(heading))


def _embed(inside: str) -> Embed:
    keyword, _, rest = inside.partition(":")
    form = keyword.partition("-")[2]
    target, *fields = (field.strip() for field in rest.split("|", 2))
    if form == "qr":
        return Embed(form, FileName("", target), fields[-1] if fields else target)
    name, *options = re.split("#" if form == "data" else OPTIONS, target, maxsplit=1)
    page, _, name = name.rpartition(":") if form != "data" else ("", "", name)
    folder = fields[0].strip("/") if len(fields) == 2 else ""
    file = FileName(page, f"{folder}/{name}" if folder else name)
    return Embed(form, file, fields[-1] if fields else name, tuple(options[0].split("#")) if options else ())
