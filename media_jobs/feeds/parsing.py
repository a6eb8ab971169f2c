"""From a feed's bytes to its items."""

import io
import re
from calendar import timegm
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from typing import Any
from urllib.parse import unquote, urlsplit

import feedparser
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from media_jobs.feeds.conversion import absolute, shortened, to_markdown
from media_jobs.feeds.dates import read_date
from media_jobs.outbound import Fetched, FetchError
from wiki.markup.plain import BLOCK, words_of

MOST_ITEMS = 100  # The newest, at each check.
MOST_ENCLOSURES = 10
# feedparser takes these for an entry's own text. Renamed to <info>, they are kept apart from it.
CAPTIONS = re.compile(rb"<(/?)(?:itunes:summary|media:description)(?=[\s/>])")

feedparser.registerDateHandler(read_date)


@dataclass(frozen=True)
class Item:
    id: str  # The publisher's, if there is one.
    title: str
    link: str
    published: datetime | None
    html: str
    base: str  # Where its relative links start.
    enclosures: tuple[str, ...]
    credit: str

    def markdown(self) -> str:
        footer = [_anchor(self.link, self.credit) if self.link else escape(self.credit)]
        footer += [_anchor(url, unquote(urlsplit(url).path.rpartition("/")[2]) or url) for url in self.enclosures]
        body = to_markdown(self.html, self.base, self.link or self.base)
        return f"{body}\n\n{to_markdown(' · '.join(footer))}".strip()


@dataclass(frozen=True)
class Channel:
    title: str
    items: list[Item]  # The oldest first.


class NotAFeed(FetchError):
    def __init__(self, advertised: str) -> None:
        super().__init__(_("This is not a readable RSS or Atom feed."))
        self.advertised = advertised  # A web page may name its feed.


def parse(answer: Fetched) -> Channel:
    # feedparser is not told the address, which it would work into ids. Bare bytes it would try as a file's name.
    parsed = feedparser.parse(
        io.BytesIO(CAPTIONS.sub(rb"<\1info", answer.body)),
        response_headers={"content-type": answer.headers.get("Content-Type", "")},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version") or (_is_malformed(parsed) and not parsed.entries):
        links = (link for link in parsed.feed.get("links", ()) if re.search("(rss|atom)\\+xml", link.get("type", "")))
        raise NotAFeed(next((absolute(answer.url, link.get("href", "")) for link in links), ""))
    title = _line(parsed.feed.get("title_detail"), 200) or urlsplit(answer.url).hostname or ""
    newest = sorted(parsed.entries, key=lambda entry: _time(entry) or datetime.max.replace(tzinfo=UTC), reverse=True)
    items = (_item(entry, answer.url, title) for entry in reversed(newest[:MOST_ITEMS]))
    return Channel(title, [item for item in items if item.title])


def _is_malformed(parsed: Any) -> bool:
    return bool(parsed.bozo) and not isinstance(parsed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe)


def _item(entry: Any, url: str, feed_title: str) -> Item:
    body, article = _body(entry), _web_address(url, entry.get("link", ""))
    files = (_web_address(url, enclosure.get("href", "")) for enclosure in entry.get("enclosures", ()))
    enclosures = tuple(dict.fromkeys(filter(None, files)))[:MOST_ENCLOSURES]
    link = article or next(iter(enclosures), "")
    return Item(
        id=entry.get("id", ""),
        title=_line(entry.get("title_detail"), 300) or _line(body, 80) or link[:300],
        link=link,
        published=_time(entry),
        html=_html(body),
        base=_web_address(url, body.get("base", "") if body else "") or article or url,
        enclosures=enclosures,
        credit=" · ".join(filter(None, [feed_title, words_of(entry.get("author", ""))[:100]])),
    )


def _body(entry: Any) -> Any:
    """The full text, or else the summary, or else a caption: the first that has any words."""
    contents = sorted(entry.get("content", ()), key=lambda content: "html" not in content.type)
    details = filter(None, [*contents, entry.get("summary_detail"), entry.get("info_detail")])
    return next((detail for detail in details if words_of(_html(detail))), None)


def _web_address(base: str, address: str) -> str:
    address = absolute(base, address)
    return address if re.match(r"https?://[^\0]{1,2000}$", address) else ""


def _time(entry: Any) -> datetime | None:
    parts = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return datetime.fromtimestamp(timegm(parts), UTC) if parts and 1970 < parts.tm_year < 9000 else None


def _html(detail: Any) -> str:
    """Text with no paragraphs or breaks of its own keeps those that it was typed with, even if it is called HTML."""
    if not detail:
        return ""
    html = shortened(detail.value if "html" in detail.type else escape(detail.value))
    if BLOCK.search(html):
        return html
    paragraphs = re.split(r"\n\s*\n", html.strip())
    return "<p>".join(text if re.search("<[a-zA-Z]", text) else text.replace("\n", "<br>") for text in paragraphs)


def _line(detail: Any, length: int) -> str:
    return Truncator(words_of(_html(detail))).chars(length)[:length]


def _anchor(url: str, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>'
