from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote


class FileName(NamedTuple):
    page: str  # Empty for the text's own page.
    path: str


class Track(NamedTuple):
    url: str
    kind: str
    language: str


@dataclass(frozen=True)
class File:
    medium: str  # As `Resource.medium`.
    media_type: str
    page_url: str
    url: str = ""
    thumbnail_url: str = ""
    location: Path | None = None
    tracks: list[Track] = field(default_factory=list)


class Resolver:
    """Says what links and embeds lead to. This one knows no site: no page is missing, and every file is."""

    def search_address(self) -> str:
        return "search"

    def diagram_address(self, source: str) -> str:
        """The address of a picture of this Mermaid diagram, or "" to show it as written."""
        return ""

    def pages(self, titles: Collection[str]) -> dict[str, str | None]:
        """The address of each of these pages, or None for one that does not exist."""
        return {title: self.address(title) for title in titles}

    def address(self, title: str, group: str = "") -> str:
        """An address that works whether or not the page exists."""
        page = quote(title.replace(" ", "_"), safe="")
        return f"../{quote(group, safe='')}/{page}" if group else page

    def files(self, names: Collection[FileName]) -> dict[FileName, File]:
        """Return the named files that exist."""
        return {}
