import re
from typing import NamedTuple

import yaml

BLOCK = re.compile(r"---[ \t]*\n(.{0,20000}?\n)??(?:---|\.\.\.)[ \t]*(?:\n+|\Z)", re.DOTALL)
UNDERSTOOD = {"title", "tags", "tag", "aliases", "alias", "lang", "language", "cssclass", "cssclasses"}


class Note(NamedTuple):
    text: str
    title: str = ""
    language: str = ""
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


def parse(text: str) -> Note:
    """If the front matter has properties that a page does not, it is kept at the page's end."""
    if not (block := BLOCK.match(text)):
        return Note(text)
    source, body = block[1] or "", text[block.end() :]
    try:
        found = yaml.load(source, yaml.BaseLoader) or {}  # Makes only strings, so that `lang: no` is Norwegian.
    except (yaml.YAMLError, RecursionError):
        return Note(text)
    if not isinstance(found, dict):
        return Note(text)
    properties = {key.lower(): value for key, value in found.items()}
    if properties.keys() - UNDERSTOOD:
        body = f"{body.rstrip()}\n\n````yaml\n{source}````\n"

    def listed(*names: str, separator: str = r"\Z") -> tuple[str, ...]:
        value = next((properties[name] for name in names if properties.get(name)), "")
        items = re.split(separator, value) if isinstance(value, str) else value
        return tuple(item.strip() for item in items if isinstance(item, str) and item.strip())

    return Note(
        text=body,
        title=" ".join(listed("title")),
        language="".join(listed("lang", "language")[:1]),
        tags=listed("tags", "tag", separator=r"[,\s]"),
        aliases=listed("aliases", "alias", separator=","),
    )
