"""Feeds mangled input to Waypost's own parsers: python -m benchmarks.fuzz [SECONDS_EACH [SEED]]

Each input may take 2 s of processor time, and the process 2 GB. A parser may refuse input, but only in its own words.
"""

import os
import random
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "wiki.site.settings", "WAYPOST_DATA": tempfile.mkdtemp()}
django.setup()

from django.core.exceptions import ValidationError  # noqa: E402

from media_jobs.feeds import opml  # noqa: E402
from media_jobs.matching.paths import read  # noqa: E402
from media_jobs.outbound import Fetched, FetchError  # noqa: E402
from media_jobs.sources import documents, exchange  # noqa: E402
from recommender.activity_files import ActivityError, read_activity  # noqa: E402
from wiki import markup  # noqa: E402
from wiki.search.snippets import snippet  # noqa: E402
from wiki.transfer.vault import front_matter  # noqa: E402
from wiki.transfer.yioop import posts  # noqa: E402

REFUSALS = (ValidationError, ActivityError, FetchError)
ODD = [*"\0\n\r\t\"'`*_[](){}<>|=:;,&#$%\\/-~^é電\u202e\ufdd0", "9" * 30, "1e999", "&#0;", "<!--", "{{", "]]", "\n\n"]
MARKDOWN = (
    "# A\n[[B|c]] ((resource:a.png|d)) *e* `f` $x^2$[^1] :smile:\n\n"
    "|a|b|\n|-|-|\n|1|2|\n```py\nx\n```\n[^1]: <b>g</b>\n"
)
WIKITEXT = (
    "==A==\n'''b''' [[c|d]] {{center|e}}\n* f\n## g\n{|\n!h\n|-\n|i||j\n|}\n<nowiki>k</nowiki> `x/y` ((resource:a|b))"
)
SOURCE = '[{"name": "a", "url": "http://a.example/?q=", "item_xpath": "//a", "title_xpath": "b", "delay_seconds": 1}]'


def activity(text: str) -> None:
    folder = Path(os.environ["WAYPOST_DATA"])
    for name in ("items.csv", "events.csv"):
        (folder / name).write_text(text)
    read_activity(folder)


def answer(text: str) -> None:
    documents.texts(documents.parse(Fetched("http://a.example/", 200, text.encode(), None)), "//*")


PARSERS: dict[str, tuple[Callable[[str], object], str]] = {
    "Markdown": (markup.render, MARKDOWN),
    "wiki markup": (lambda text: markup.render(text, format="wikitext"), WIKITEXT),
    "file names": (lambda text: read(text[:1000]), "TV/The Show (2009)/Season 1/The.Show.S01E02.720p [tt0123456].mkv"),
    "JSON answers": (answer, '{"a": [{"b c": 1, "d": "<p>e</p>"}, null]}'),
    "XML answers": (answer, '<?xml version="1.0"?><a xmlns="b"><c d="e">f&amp;</c></a>'),
    "source files": (lambda text: exchange.load(text.encode()), SOURCE),
    "OPML": (
        lambda text: opml.read(text.encode()),
        '<opml><body><outline text="a" xmlUrl="http://a.example/"/></body></opml>',
    ),
    "activity files": (activity, 'item_id,user_id,title,created,timestamp\n1,2,"a, b",2020-01-02 03:04,1500000000\n'),
    "front matter": (front_matter.parse, "---\ntitle: a\ntags: [b, c]\naliases:\n  - d\ncreated: 2020-01-02\n---\ne"),
    "Yioop posts": (posts.to_markdown, WIKITEXT),
    "search snippets": (lambda text: snippet(text, text[:200]), 'running "café au lait" 电影'),
}


def mangled(text: str, chance: random.Random) -> str:
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.randrange(8)
        piece = chance.choice([text[start:end], chance.choice(ODD), ""]) * chance.choice([1, 1, 1, 2, 50, 5000])
        text = text[:start] + piece + text[end:]
    return text


def too_slow(*args: object) -> None:
    raise TimeoutError


def main(seconds: float = 10, seed: float = 0) -> int:
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 1024**3,) * 2)
    signal.signal(signal.SIGVTALRM, too_slow)
    failed = 0
    for name, (parse, sample) in PARSERS.items():
        chance, deadline, tried, faults = random.Random(seed), time.process_time() + seconds, 0, {}
        while time.process_time() < deadline:
            text, tried = mangled(sample, chance), tried + 1
            signal.setitimer(signal.ITIMER_VIRTUAL, 2)
            try:
                parse(text)
            except REFUSALS:
                pass
            except Exception as error:
                faults.setdefault(f"{type(error).__name__}: {str(error)[:80]}", text)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(f"{name}: {tried} inputs, {len(faults)} faults")
        for fault, text in list(faults.items())[:4]:
            print(f"  {fault} on {len(text)} characters: {text[:150]!r}")
        failed += len(faults)
    return failed


if __name__ == "__main__":
    sys.exit(bool(main(*map(float, sys.argv[1:]))))
