"""The one client through which Waypost asks other sites for anything."""

import logging
import re
import threading
import time
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import dataclass, field
from email.utils import parseaddr
from importlib.metadata import version
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from django.conf import settings
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from wiki.core import conf

LARGEST_RESPONSE = 8 * 1024**2
DEADLINE_SECONDS = 20
MOST_REDIRECTS = 5
LONGEST_PAUSE = 24 * 3600
USUAL_PAUSE = 5  # Seconds, for a busy site that names none.
UNREACHABLE_HOST = re.compile(
    r"(?i)[\d.]+|.*:.*|[^.]*|.+\.(?:local|localhost|localdomain|lan|home|internal|home\.arpa)"
)
PRODUCT = f"Waypost/{version('waypost')}"

for _name in ("urllib3.connection", "urllib3.connectionpool"):
    logging.getLogger(_name).disabled = True  # They log whole addresses, which may hold a key.


class FetchError(Exception):
    """No answer could be had. It says nothing about whether the thing exists."""

    def __init__(self, message: str, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


@dataclass
class Fetched:
    url: str
    status: int
    body: bytes
    charset: str | None
    headers: Mapping[str, str] = field(default_factory=dict)


def contact() -> str:
    """Return where an outside site can reach this one's operator, or nothing. A local address is no contact."""
    if given := getattr(settings, "WAYPOST_CONTACT", ""):
        return given
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    hosts = {conf.public_url(): urlsplit(conf.public_url()).hostname or "", sender: sender.rpartition("@")[2]}
    return next((address for address, host in hosts.items() if not UNREACHABLE_HOST.fullmatch(host)), "")


def user_agent() -> str:
    return f"{PRODUCT} ({contact() or 'self-hosted'}) requests/{requests.__version__}"


def fetch(
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    secret: Mapping[str, str] | None = None,
    private_host: str = "",
    also_accepted: Collection[int] = (),
) -> Fetched:
    """GET `url`, for a status of 200, 304, 404, 410 or one of `also_accepted`.

    Private addresses are refused, except at `private_host`, which includes its port. `secret` holds query parameters
    that no redirect passes on.
    """
    answer: Future[Fetched] = Future()

    def request() -> None:
        try:
            answer.set_result(_follow(url, headers, secret, private_host))
        except Exception as error:
            answer.set_exception(error)

    # No socket time-out bounds a slow resolver, or a server that trickles its headers.
    threading.Thread(target=copy_context().run, args=[request], daemon=True).start()
    try:
        return answer.result(DEADLINE_SECONDS)
    except TimeoutError:
        raise _too_slow() from None
    except FetchError as error:
        if error.status not in also_accepted:
            raise
        return Fetched(url, error.status, b"", None)


def refusal(status: int, retry_after: float = 0) -> FetchError:
    return FetchError(_("The site answered with status %(status)s.") % {"status": status}, status, retry_after)


def _too_slow() -> FetchError:
    return FetchError(_("The answer took longer than %(seconds)s seconds.") % {"seconds": DEADLINE_SECONDS})


def _follow(
    url: str, headers: Mapping[str, str] | None, secret: Mapping[str, str] | None, private_host: str
) -> Fetched:
    deadline = time.monotonic() + DEADLINE_SECONDS
    try:
        for hop in range(MOST_REDIRECTS + 1):
            with (
                _session(url, private_host) as session,
                session.get(url, params=None if hop else secret, headers=headers, stream=True) as response,
            ):
                if not response.is_redirect:
                    return _read(url, response, deadline)
                url = urljoin(url, response.headers["Location"])
    except InvalidIPAddress:
        raise FetchError(_("The address is on a private network.")) from None
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        raise FetchError(_("No answer (%(cause)s).") % {"cause": type(error).__name__}) from None
    raise FetchError(_("Too many redirects."))


def _session(url: str, private_host: str) -> HTTPSession:
    is_private = bool(private_host) and urlsplit(url).netloc == private_host
    if getattr(settings, "WAYPOST_OFFLINE", False) and not is_private and urlsplit(url).hostname != "127.0.0.1":
        raise FetchError(_("This site is set to ask no outside site."))
    config = Config(
        ip_filter_enable=not is_private,
        ip_filter_allow_loopback_ips=False,
        never_redirect=True,
        default_timeout=(5, DEADLINE_SECONDS / 2),
        user_agent_override=user_agent(),
    )
    session = HTTPSession(config)
    session.trust_env = False
    return session


def _read(url: str, response: requests.Response, deadline: float) -> Fetched:
    if (status := response.status_code) not in (200, 304, 404, 410):
        raise refusal(status, _pause(response))
    body = bytearray()
    while chunk := response.raw.read1(65536, decode_content=True):
        body += chunk
        if len(body) > LARGEST_RESPONSE:
            raise FetchError(_("The answer is larger than %(size)s MB.") % {"size": LARGEST_RESPONSE // 1024**2})
        if time.monotonic() > deadline:
            raise _too_slow()
    declared = "charset" in response.headers.get("Content-Type", "")
    return Fetched(url, status, bytes(body), response.encoding if declared else None, response.headers)


def _pause(response: requests.Response) -> float:
    asked = response.headers.get("Retry-After", "").strip()
    seconds = float(asked) if asked.isdecimal() else (parse_http_date_safe(asked) or 0) - time.time()
    if seconds > 0:
        return min(seconds, LONGEST_PAUSE)
    return USUAL_PAUSE if response.status_code in (429, 503) else 0
