"""Reads one source's answers with its XPaths."""

import re
from collections import Counter
from dataclasses import replace
from urllib.parse import quote, urljoin

from django.utils.translation import gettext as _
from lxml import etree

from media_jobs.matching.ids import Ids, ids_in
from media_jobs.matching.kinds import OTHER, kind_in
from media_jobs.matching.marks import YEAR
from media_jobs.matching.paths import Clues
from media_jobs.matching.scoring import Candidate
from media_jobs.matching.searching import Query
from media_jobs.outbound import Fetched, FetchError
from media_jobs.sources import xpaths
from media_jobs.sources.client import Client
from media_jobs.sources.documents import Node, addresses, parse, text, texts
from media_jobs.sources.models import Source

MOST_RESULTS = 50
MOST_VALUES = 20
LONGEST_NAME = 300


class Site:
    def __init__(self, source: Source, number: int, client: Client) -> None:
        self.source, self.number, self.client = source, number, client
        self.tally: Counter[str] = Counter()  # "searches", "hits" and "details", by which a new layout is noticed.
        self.labels_seen: set[str] = set()
        self.xpaths_seen: set[str] = set()  # The names of those that have found something.
        self.statuses: dict[str, int] = {}  # By address, for pages that were not there.

    def search_url(self, query: Query, clues: Clues) -> str:
        url = self.source.url if re.search("{(query|title)}", self.source.url) else self.source.url + "{query}"
        kind = next(iter(clues.kinds)) if len(clues.kinds) == 1 else ""
        values = {"query": f"{query.title} {query.extra}".strip(), "title": query.title, "kind": kind}
        return re.sub("{(query|title|kind)}", lambda match: quote(values[match[1]], safe=""), url)

    def id_urls(self, ids: Ids) -> dict[str, tuple[str, str]]:
        templates = dict(xpaths.labelled(self.source.id_urls))
        known = sorted(pair for pair in ids if pair[0] in templates)
        return {_id_url(templates[scheme], scheme, value): (scheme, value) for scheme, value in known}

    def results(self, url: str, asked_id: tuple[str, str] | None = None) -> list[Candidate]:
        answer = self._page(url)
        try:
            items = list(filter(etree.iselement, xpaths.select(parse(answer), self.source.item_xpath)))
            self._note_found(item_xpath=items)
            found = [candidate for item in items[:MOST_RESULTS] if (candidate := self._candidate(item, answer.url))]
        except etree.XPathError as error:
            raise FetchError(_("An XPath failed: %(why)s") % {"why": error}) from None
        self.tally.update(searches=1, hits=bool(found))
        return [replace(found[0], ids=found[0].ids | {asked_id})] if asked_id and len(found) == 1 else found

    def completed(self, candidate: Candidate) -> Candidate:
        """Return the candidate with what its detail page adds."""
        if candidate.detail_url:
            answer = self._page(candidate.detail_url)
            page = parse(answer)
            try:
                poster = candidate.poster or _address(page, self.source.poster_xpath, answer.url)
                candidate = replace(candidate, fields=self._fields(page), poster=poster)
            except etree.XPathError as error:
                raise FetchError(_("An XPath failed: %(why)s") % {"why": error}) from None
            candidate.title = candidate.title or (text(page, "//h1") or text(page, "//title"))[:LONGEST_NAME]
        self.tally["details"] += 1
        self.labels_seen.update(candidate.fields)
        return candidate

    def _page(self, url: str) -> Fetched:
        answer = self.client.page(url)
        if answer.status != 200:
            self.statuses[url] = answer.status
        return answer

    def _note_found(self, **by_xpath: object) -> None:
        self.xpaths_seen.update(name for name, found in by_xpath.items() if found)

    def _candidate(self, item: Node, base: str) -> Candidate | None:
        source = self.source
        title, url = text(item, source.title_xpath), _address(item, source.url_xpath, base)
        year = re.search(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)", " ".join(texts(item, source.year_xpath)))
        if not source.year_xpath:  # The paper's sources have none, but a result's year mostly stands by itself.
            labels = (label for label in texts(item, ".//text()") if label != title)
            year = next(filter(None, (re.match(rf"\(?({YEAR})(?:$|[)–-])", label) for label in labels)), None)
        kind = " ".join(texts(item, source.kind_xpath))
        creator, ids = ", ".join(texts(item, source.creator_xpath)), ids_in(" ".join(texts(item, source.id_xpath)))
        self._note_found(title_xpath=title, url_xpath=url, year_xpath=year)
        self._note_found(creator_xpath=creator, kind_xpath=kind, id_xpath=ids)
        if not (title and url):
            return None
        return Candidate(
            title=title[:LONGEST_NAME],
            url=url,
            year=int(year[1]) if year else None,
            creator=creator[:LONGEST_NAME],
            kind=(kind_in(kind) or OTHER) if kind else source.kind,
            ids=ids_in(url) | ids,
            source=self.number,
            poster=_address(item, source.poster_xpath, base),
            detail_url=(_address(item, source.detail_xpath, base) or url) if source.fetch_detail else "",
            fields={} if source.fetch_detail else self._fields(item),
        )

    def _fields(self, node: Node) -> dict[str, list[str]]:
        found = {label: texts(node, xpath)[:MOST_VALUES] for label, xpath in xpaths.labelled(self.source.info_xpaths)}
        return {label: values for label, values in found.items() if values}


def _id_url(template: str, scheme: str, value: str) -> str:
    """An article is looked up in the Wikipedia that it was linked from."""
    if scheme == "wikipedia":
        language, _colon, value = value.partition(":")
        template = re.sub(r"(?<=//)[\w-]+(?=\.wikipedia\.org/)", language, template)
    return template.replace("{id}", quote(value, safe=""))


def _address(node: Node, xpath: str, base: str) -> str:
    try:
        url = next((urljoin(base, address) for address in addresses(node, xpath)), "")
    except ValueError:
        return ""
    return url if url.startswith(("http://", "https://")) else ""
