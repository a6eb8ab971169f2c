"""Gives the pages of an import titles that links can tell apart."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from wiki.markup.names import key_of

UNLINKABLE = re.compile(r"[\[\]|`]|(?<=\S)@|#(?=\S)")  # These mean something else in a link.
LONGEST_TITLE, LONGEST_PLACE = 160, 30


class Wanted(NamedTuple):
    title: str
    parent: str = ""  # Its key.


class Titles:
    """Siblings get different titles. A title that pages in several places share gets an alias, which links use."""

    def __init__(self, wanted: Mapping[str, Wanted]) -> None:
        """`wanted` is by page key. Of two siblings that want one title, the first keeps it."""
        self.titles: dict[str, str] = {}
        taken: set[tuple[str, str]] = set()
        for key, (title, parent) in wanted.items():
            self.titles[key] = _first_free(linkable(title) or "Untitled", parent, taken)
        uses = Counter(map(key_of, self.titles.values()))
        taken = {("", used) for used in uses}
        self.aliases: dict[str, str] = {}
        for key, title in self.titles.items():
            if uses[key_of(title)] > 1:
                place = self.titles.get(wanted[key].parent, "top")[:LONGEST_PLACE]
                self.aliases[key] = _first_free(f"{title} ({place})", "", taken)

    def __contains__(self, key: str) -> bool:
        return key in self.titles

    def __getitem__(self, key: str) -> str:
        return self.titles[key]

    def former_titles(self, key: str) -> list[str]:
        return [self.aliases[key]] if key in self.aliases else []

    def link(self, key: str, heading: str = "", label: str = "") -> str:
        if key in self.aliases:
            return link(self.aliases[key], heading, label or self.titles[key])
        return link(self.titles[key], heading, label)


def linkable(name: str) -> str:
    return " ".join(UNLINKABLE.sub(" ", name).split())[:LONGEST_TITLE] if key_of(name) else ""


def link(title: str, heading: str = "", label: str = "") -> str:
    heading, label = (" ".join(re.sub(r"[\[\]|`]", " ", text).split()) for text in (heading, label))
    target = f"{title}#{heading}" if heading and not heading.startswith("^") else title
    return f"[[{target}|{label}]]" if label and label != target else f"[[{target or heading}]]"


def _first_free(title: str, place: str, taken: set[tuple[str, str]]) -> str:
    choices = itertools.chain([title], (f"{title} ({number})" for number in itertools.count(2)))
    free = next(choice for choice in choices if (place, key_of(choice)) not in taken)
    taken.add((place, key_of(free)))
    return free
