"""A small search site over the sample's films and books, for the real job to describe them from."""

import socket
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from rapidfuzz import fuzz, process, utils

from wiki.site.sample import table

WORKS = table("works")

SOURCE = {
    "name": "Sample catalogue",
    "item_xpath": "//li",
    "title_xpath": "//a",
    "url_xpath": "//a",
    "year_xpath": "//time",
    "creator_xpath": "//cite",
    "delay_seconds": 0,
    "info_xpaths": "Plot | //p[@id='plot']\nGenres | //ul[@id='genres']/li\nCredits | //p[@id='by']",
    "test_values": "Films/Metropolis (1927).mp4",
    "allow_private_address": True,
}


def page(target: str) -> str | None:
    url = urlsplit(target)
    if url.path == "/find":
        query, titles = parse_qs(url.query).get("q", [""])[0], [work["title"] for work in WORKS]
        found = process.extract(query, titles, scorer=fuzz.WRatio, processor=utils.default_process, limit=5)
        return "".join(
            f'<li><a href="/work/{n}">{escape(title)}</a> <time>{WORKS[n]["year"]}</time> '
            f"<cite>{escape(WORKS[n]['creator'])}</cite></li>"
            for title, _score, n in found
        )
    for number, work in enumerate(WORKS):
        if url.path == f"/work/{number}":
            genres = "".join(f"<li>{genre}</li>" for genre in work["genres"].split(", "))
            return (
                f'<h1>{escape(work["title"])}</h1><p id="by">{escape(work["creator"])}</p>'
                f'<p id="plot">{escape(work["plot"])}</p><ul id="genres">{genres}</ul>'
            )
    return None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        content = page(self.path)
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!doctype html><title>Sample catalogue</title>{content or ''}".encode())

    def log_message(self, *args: object) -> None:
        """Keep the demo's terminal quiet."""


def serve(listener: socket.socket) -> None:
    server = ThreadingHTTPServer(listener.getsockname(), Handler, bind_and_activate=False)
    server.socket = listener
    server.serve_forever()
