"""Asks a source politely: within its robots.txt and its pace, and never twice for the same thing."""

import json
import threading
import time
from collections import OrderedDict, defaultdict
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import urljoin

from django.utils.translation import gettext as _
from protego import Protego

from media_jobs.outbound import USUAL_PAUSE, Fetched, FetchError, fetch, refusal
from media_jobs.pacing import LONGEST_WAIT, turn_at
from media_jobs.sources.models import Source
from wiki.core import conf
from wiki.core.files import write_atomically

CACHE_SECONDS = 24 * 3600
MOST_REMEMBERED = 64
UNSEARCHABLE = 422  # Open Library's answer to “It”, or any search under three characters. Asking again cannot help.
MOST_REFUSALS = 3  # In a row. Then the source is left alone for the rest of the run.


def _require_no_error(answer: Fetched) -> None:
    """Some APIs, MediaWiki's among them, report that they are busy as an `error` object, under status 200."""
    if answer.status == 200 and answer.body.lstrip().startswith(b"{"):
        with suppress(ValueError, RecursionError):
            if isinstance(error := json.loads(answer.body).get("error"), dict) and error:
                why = str(error.get("code") or error.get("message") or "")[:100]
                message = _("The site answered with an error (%(why)s).") % {"why": why}
                raise FetchError(message, retry_after=USUAL_PAUSE)


def cache_folder() -> Path:
    return conf.data_folder() / "outbound" / "cache"


def prune_cache() -> None:
    for file in cache_folder().glob("*"):
        with suppress(FileNotFoundError):
            if not _is_fresh(file):
                file.unlink()


def _is_fresh(file: Path) -> bool:
    return file.stat().st_mtime > time.time() - CACHE_SECONDS


class Client:
    """One source's requests during one run. Threads may share it."""

    def __init__(self, source: Source, *, use_disk: bool, patience: float = LONGEST_WAIT) -> None:
        self.source, self.use_disk, self.patience = source, use_disk, patience
        self.refusals, self.last_refusal = 0, ""
        self._recent: OrderedDict[str, Fetched] = OrderedDict()
        self._robots: dict[str, Protego] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def page(self, url: str) -> Fetched:
        if self.refusals >= MOST_REFUSALS:
            raise FetchError(self.last_refusal)
        try:
            if not (self.source.is_api or self._rules(url).can_fetch(url, "Waypost")):
                raise FetchError(_("The site's robots.txt forbids this page."))
            answer = self.get(url)
        except FetchError as error:
            self.refusals, self.last_refusal = self.refusals + 1, str(error)
            raise
        self.refusals = 0
        return answer

    def picture(self, url: str) -> bytes:
        answer = self.get(url)
        if answer.status != 200:
            raise refusal(answer.status)
        return answer.body

    def get(self, url: str) -> Fetched:
        with self._locks[url]:  # Of a show's episodes, one asks and the rest wait for its answer.
            answer = self._recent.pop(url, None) or self._stored(url) or self._fetch(url)
            self._recent[url] = answer
            if len(self._recent) > MOST_REMEMBERED:
                self._recent.popitem(last=False)
            return answer

    def _rules(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                answer = self.get(address)
                rules = answer.body.decode(errors="replace") if answer.status == 200 else ""
            except FetchError as error:
                if error.status not in (400, 401, 403):  # Those mean that there are no rules (RFC 9309).
                    raise
                rules = ""
            self._robots[address] = Protego.parse(rules)
        return self._robots[address]

    def _fetch(self, url: str) -> Fetched:
        """A source that asks for a short pause gets it, and is then asked once more."""
        try:
            answer = self._request(url)
        except FetchError as error:
            if self.refusals or not 0 < error.retry_after <= self.patience:
                raise
            answer = self._request(url)
        if self.use_disk and (answer.status == 200 or url.endswith("/robots.txt")):
            head = [answer.url, answer.status, answer.charset, answer.headers.get("Content-Type", "")]
            write_atomically(self._file(url), [json.dumps(head).encode(), b"\n", answer.body], durable=False)
        return answer

    def _request(self, url: str) -> Fetched:
        source, own = self.source, self.source.owns(url)
        with turn_at(url, source.delay_seconds if own else 0, LONGEST_WAIT if self.refusals else self.patience):
            answer = fetch(
                url,
                headers={"Accept-Language": source.language},
                secret={source.api_key_parameter: source.api_key} if own and source.api_key else None,
                private_host=source.url.split("/")[2] if source.allow_private_address else "",
                also_accepted=[UNSEARCHABLE],
            )
            if source.api_key:  # Some sites repeat the request in their links.
                answer.url, answer.body = url, answer.body.replace(source.api_key.encode(), b"")
            _require_no_error(answer)
        return answer

    def _stored(self, url: str) -> Fetched | None:
        with suppress(FileNotFoundError, ValueError):
            if self.use_disk and _is_fresh(file := self._file(url)):
                head, body = file.read_bytes().split(b"\n", 1)
                address, status, charset, media_type = json.loads(head)
                return Fetched(address, status, body, charset, {"Content-Type": media_type})
        return None

    def _file(self, url: str) -> Path:
        return cache_folder() / sha256(f"{self.source.pk} {self.source.changed} {url}".encode()).hexdigest()
