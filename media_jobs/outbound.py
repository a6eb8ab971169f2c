"""The one client through which Waypost asks other sites for anything."""

import time
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests_hardened import Config, HTTPSession

from wiki import conf

LARGEST_RESPONSE = 8 * 1024**2
DEADLINE_SECONDS = 20
MOST_REDIRECTS = 5


class FetchError(Exception):
    """No answer could be had. It says nothing about whether the thing exists."""


@dataclass
class Fetched:
    url: str
    status: int
    body: bytes
    charset: str | None


def fetch(url: str, *, language: str = "", private_host: str = "") -> Fetched:
    """GET `url`. Private addresses are refused, except at `private_host`, which includes its port."""
    deadline = time.monotonic() + DEADLINE_SECONDS
    agent = f"Waypost/{version('waypost')} ({conf.public_url() or 'self-hosted wiki'})"
    try:
        for _ in range(MOST_REDIRECTS + 1):
            config = Config(
                ip_filter_enable=urlsplit(url).netloc != private_host,
                ip_filter_allow_loopback_ips=False,
                never_redirect=True,
                default_timeout=(5, 10),
                user_agent_override=agent,
            )
            with HTTPSession(config) as session:
                session.trust_env = False
                with session.get(url, headers={"Accept-Language": language or "*"}, stream=True) as response:
                    if not response.is_redirect:
                        return _read(url, response, deadline)
                    url = urljoin(url, response.headers["Location"])
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        raise FetchError(f"No answer ({type(error).__name__}).") from error
    raise FetchError("Too many redirects.")


def _read(url: str, response: requests.Response, deadline: float) -> Fetched:
    if response.status_code not in (200, 404):
        raise FetchError(f"The site answered with status {response.status_code}.")
    body = bytearray()
    while chunk := response.raw.read1(65536, decode_content=True):
        body += chunk
        if len(body) > LARGEST_RESPONSE or time.monotonic() > deadline:
            raise FetchError("The answer was too large or too slow.")
    declared = "charset" in response.headers.get("Content-Type", "")
    return Fetched(url, response.status_code, bytes(body), response.encoding if declared else None)
