"""Hits as they are listed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wiki.groups.models import Group
from wiki.search import snippets
from wiki.search.finder import Hit
from wiki.search.sources import SOURCES, Section, Source


@dataclass
class Result:
    source: Source
    item: Any
    query: str

    @property
    def kind(self) -> str:
        return self.source.kind

    @property
    def title(self) -> str:
        return self.source.label(self.item)

    @property
    def group(self) -> Group:
        return self.source.group(self.item)

    @cached_property
    def section(self) -> Section:
        """The section that matches best. If the title has all that it has, the result leads to the top instead."""
        sections = [section for section in self.source.sections(self.item) if section.text or section.heading]
        if len(sections) < 2:
            return sections[0] if sections else Section("")
        best = max(sections, key=lambda section: snippets.fit(self.query, section.heading, section.text))
        if snippets.fit(self.query, self.title, "") >= snippets.fit(self.query, best.heading, best.text):
            return Section(best.text)
        return best

    @property
    def url(self) -> str:
        url = self.source.url(self.item)
        return f"{url}#{self.section.anchor}" if self.query and self.section.anchor else url

    @property
    def snippet(self) -> str:
        return snippets.snippet(self.section.text, self.query)


def results(hits: list[Hit], query: str = "") -> list[Result]:
    keys = [hit.key for hit in hits]
    items = {
        name: SOURCES[name].rows().in_bulk([key.pk for key in keys if key.source == name])
        for name in {key.source for key in keys}
    }
    return [Result(SOURCES[name], items[name][pk], query) for name, pk in keys if pk in items[name]]
