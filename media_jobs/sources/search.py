"""Asks one source about one file, keeping every step for the admin's test."""

from dataclasses import dataclass, field
from urllib.parse import quote, urljoin, urlsplit

from lxml import etree, html

from media_jobs import matching
from media_jobs.outbound import FetchError, fetch
from media_jobs.sources import xpaths
from media_jobs.sources.models import Source


@dataclass
class Trace:
    path: str
    search_url: str
    candidates: list[matching.Candidate] = field(default_factory=list)
    choice: matching.Candidate | None = None
    fields: dict[str, list[str]] = field(default_factory=dict)
    error: str = ""

    @property
    def description(self) -> str:
        return "\n".join(line for label, values in self.fields.items() for line in (f"= {label} =", *values))


def look_up(source: Source, path: str) -> Trace:
    wanted = matching.title_in(path)
    trace = Trace(path, source.url + quote(wanted, safe=""))
    try:
        trace.candidates = _candidates(source, trace.search_url, wanted)
        trace.choice = matching.choose(trace.candidates)
        if trace.choice:
            trace.fields = _fields(source, trace.choice.url)
    except (FetchError, etree.LxmlError) as error:
        trace.error = str(error)
    return trace


def _candidates(source: Source, url: str, wanted: str) -> list[matching.Candidate]:
    candidates = []
    for item in filter(etree.iselement, xpaths.select(_document(source, url), source.item_xpath)):
        titles, links = xpaths.inside(item, source.title_xpath), xpaths.inside(item, source.url_xpath)
        if titles and links:
            title, link = xpaths.text_of(titles[0]), links[0] if isinstance(links[0], str) else links[0].get("href", "")
            candidates.append(matching.Candidate(title, urljoin(url, link), matching.similarity(wanted, title)))
    return candidates


def _fields(source: Source, url: str) -> dict[str, list[str]]:
    page = _document(source, url)
    found = {label: map(xpaths.text_of, xpaths.select(page, x)) for label, x in xpaths.labelled(source.info_xpaths)}
    return {label: kept for label, values in found.items() if (kept := list(dict.fromkeys(filter(None, values))))}


def _document(source: Source, url: str) -> etree._Element:
    private_host = urlsplit(source.url).netloc if source.allow_private_address else ""
    answer = fetch(url, language=source.language, private_host=private_host)
    if answer.status == 404:
        return html.Element("html")
    return html.document_fromstring(answer.body, html.HTMLParser(encoding=answer.charset))
