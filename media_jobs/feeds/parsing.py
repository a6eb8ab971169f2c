"""From a feed's bytes to items whose text is the wiki's Markdown."""

import io
import re
from calendar import timegm
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from html import escape
from typing import Any
from urllib.parse import quote, urlsplit

import feedparser
import nh3
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from markdownify import MarkdownConverter

from media_jobs.outbound import Fetched, FetchError
from wiki.markup.plain import words_of

MOST_ITEMS = 100  # The newest, at each check.
LONGEST_HTML = 40_000

# No pictures: showing one would tell its site who is reading.
_sanitiser = nh3.Cleaner(tags=nh3.ALLOWED_TAGS - {"img", "area"}, url_schemes={"http", "https", "mailto"})


@dataclass(frozen=True)
class Item:
    identity: str
    fingerprint: str
    title: str
    link: str
    published: datetime | None
    html: str
    credit: str

    def markdown(self) -> str:
        footer = f'<a href="{escape(self.link)}">{escape(self.credit)}</a>' if self.link else escape(self.credit)
        try:
            body = _Converter().convert(_sanitiser.clean(self.html[:LONGEST_HTML]))
        except RecursionError:
            body = _escaped(words_of(self.html[:LONGEST_HTML]))
        return f"{body.strip()}\n\n{_Converter().convert(footer)}".strip().replace("\0", "")


@dataclass(frozen=True)
class Channel:
    title: str
    items: list[Item]  # The oldest first.


class NotAFeed(FetchError):
    def __init__(self, advertised: str) -> None:
        super().__init__(_("This is not a readable RSS or Atom feed."))
        self.advertised = advertised  # A web page may name its feed.


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: object) -> str:
        return _escaped(text)

    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if not (el.get("href") and text.strip()) or "_noformat" in parent_tags:
            return text
        return f"[{text}]({quote(el['href'], safe='%/:?&=#+,;~!*@')})"


def parse(answer: Fetched) -> Channel:
    headers = {"content-location": answer.url, "content-type": answer.headers.get("Content-Type", "")}
    # Given bare bytes, feedparser would try them as a file's name.
    parsed = feedparser.parse(io.BytesIO(answer.body), response_headers=headers, sanitize_html=False)
    if not parsed.get("version") or (_is_malformed(parsed) and not parsed.entries):
        links = (link for link in parsed.feed.get("links", ()) if re.search("(rss|atom)\\+xml", link.get("type", "")))
        raise NotAFeed(next((link.get("href", "") for link in links), ""))
    title = _line(parsed.feed.get("title_detail"), 200) or urlsplit(answer.url).hostname or ""
    newest = sorted(parsed.entries, key=lambda entry: _time(entry) or datetime.max.replace(tzinfo=UTC), reverse=True)
    items = (_item(entry, answer.url, title) for entry in reversed(newest[:MOST_ITEMS]))
    return Channel(title, [item for item in items if item.title])


def _is_malformed(parsed: Any) -> bool:
    return bool(parsed.bozo) and not isinstance(parsed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe)


def _item(entry: Any, url: str, feed_title: str) -> Item:
    body = next(iter(entry.get("content", ())), None) or entry.get("summary_detail")
    links = [entry.get("link", ""), *(enclosure.get("href", "") for enclosure in entry.get("enclosures", ()))]
    link = next((link for link in links if re.match(r"https?://[^\0]{1,2000}$", link)), "")
    title, published = _line(entry.get("title_detail"), 300) or _line(body, 80) or link[:300], _time(entry)
    content = (link, title) if link else (title, _html(body))
    return Item(
        identity=_digest(url, entry.get("id") or content),
        fingerprint=_digest(content, published),
        title=title,
        link=link,
        published=published,
        html=_html(body),
        credit=" · ".join(filter(None, [feed_title, words_of(entry.get("author", ""))[:100]])),
    )


def _time(entry: Any) -> datetime | None:
    parts = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return datetime.fromtimestamp(timegm(parts), UTC) if parts and 1970 < parts.tm_year < 9000 else None


def _html(detail: Any) -> str:
    if not detail:
        return ""
    return detail.value if "html" in detail.type else escape(detail.value).replace("\n\n", "<p>")


def _line(detail: Any, length: int) -> str:
    return Truncator(words_of(_html(detail)[:LONGEST_HTML])).chars(length)[:length]


def _escaped(text: str) -> str:
    """A publisher's words must not turn into the wiki's links, mentions, includes or mathematics."""
    return re.sub(r"([\\`*_{}\[\]<>#|$@~&=]|^\s*[-+]|(?<=\d)[.)](?= ))", lambda m: f"{m[0][:-1]}\\{m[0][-1]}", text)


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()
